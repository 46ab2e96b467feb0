package retryloop

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// sleepCall is a call in a loop that sleeps or starts a timer.
type sleepCall struct {
	instr ssa.CallInstruction
	// duration is the argument at durationIndex. It is nil if the call takes no time.Duration by value.
	duration      ssa.Value
	durationIndex int
}

// HasSleep reports whether loop sleeps between its iterations, other than on a ticker.
func (*Classifier) HasSleep(loop *Loop) bool { return len(loop.listSleeps()) > 0 }

func (l *Loop) listSleeps() []sleepCall {
	var sleeps []sleepCall
	for _, call := range l.Calls {
		// A sleep inside the operation is no delay between iterations.
		isOperation := mayCallOut(call) || slices.Contains(l.Attempts, call)
		if !call.EffectSet.Has(catalog.Waits) || isOperation {
			continue
		}
		sleep := sleepCall{instr: call.Instr}
		args := ssautil.ListArguments(call.Instr.Common())
		if index := slices.IndexFunc(args, func(arg ssa.Value) bool { return typesutil.IsDuration(arg.Type()) }); index >= 0 && !typesutil.IsPointer(args[index].Type()) {
			sleep.duration, sleep.durationIndex = args[index], index
		}
		sleeps = append(sleeps, sleep)
	}
	return sleeps
}

// sleepsInEveryIteration reports whether sleep has an explicit duration, and no iteration skips it.
func (l *Loop) sleepsInEveryIteration(sleep sleepCall) bool {
	return sleep.duration != nil && l.RunsInEveryIteration(sleep.instr)
}

// findTicker returns the ticker that loop receives from, or nil.
func (c *Classifier) findTicker(loop *Loop) *term.Term {
	for _, channel := range loop.ListReceivedChannels() {
		if timer := c.evaluateTimer(channel); timer.Spec().Has(catalog.Periodic) || timer.Is(term.Ticker) {
			return timer
		}
	}
	return nil
}

// evaluateTimer returns the timer or ticker that channel is a field of, or else channel itself.
func (c *Classifier) evaluateTimer(channel ssa.Value) *term.Term {
	load, ok := channel.(*ssa.UnOp)
	if !ok {
		return c.values.Evaluate(channel)
	}
	field, ok := load.X.(*ssa.FieldAddr)
	if !ok || !typesutil.IsLibraryType(field.X.Type()) {
		return c.values.Evaluate(channel)
	}
	timer := c.values.Evaluate(field.X)
	if spec, _ := typesutil.LookupTypeSpec(field.X.Type()); spec.Has(catalog.Periodic) {
		return timer.WithFlags(term.Ticker)
	}
	return timer
}
