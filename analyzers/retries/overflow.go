package retries

import (
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-10",
	Severity: rule.Error,
	Summary:  "An exponential back-off is capped before it can overflow.",
	Rationale: "A `Duration` has 63 bits. One second shifted by 34 overflows, and the result can be negative or zero, " +
		"which passes a cap that is applied afterwards. In a long outage the back-off then disappears, and the " +
		"loop retries without delay. Limit the exponent, as in `base << min(attempt, 16)`, or cap the result of " +
		"`math.Pow` while it is a float.",
	Exceptions: "A clamped exponent, a cap on the float, a test for the overflow, a configured attempt limit, and a " +
		"time limit or deadline that ends the loop first.",
	Limitations: "An exponent that is kept in an exported field or a package-level variable, or that another " +
		"package or a retry library passes in.",
	Bad: `
func Reconnect(connect func() error, baseDelay, maxDelay time.Duration) {
	for attempt := 0; connect() != nil; attempt++ {
		time.Sleep(min(baseDelay<<attempt, maxDelay))
	}
}`,
	Good: `
func Reconnect(connect func() error, baseDelay, maxDelay time.Duration) {
	for attempt := 0; connect() != nil; attempt++ {
		time.Sleep(min(baseDelay<<min(attempt, 16), maxDelay))
	}
}`,
	Inspect: inspectOverflows,
})

// maxHelperDepth bounds the calls between a loop and the function that computes its delay.
const maxHelperDepth = 3

// maxCounterDepth bounds the calls between a loop and the increment of a counter in a field.
const maxCounterDepth = 6

func inspectOverflows(pass *rule.Pass, code *model.Code) {
	for _, fn := range code.Source.Functions {
		for instr := range ssautil.Instructions(fn.SSA) {
			power, ok := matchPower(code, instr)
			if !ok {
				continue
			}
			exponent, isKnown := computeMaxExponent(code, power.exponent, maxHelperDepth)
			if !isKnown {
				continue
			}
			flow := delayFlow{code: code, visited: map[ssa.Value]bool{}}
			flow.follow(instr.(ssa.Value), power.factor)
			if flow.isCapped && !flow.isGuarded && flow.factor*math.Pow(power.base, exponent) > math.MaxInt64 {
				at := code.Source.FindRange(instr)
				pass.Reportf(at, "back-off in %s overflows time.Duration before its cap applies, so in a long outage the delay can become zero or negative; "+
					"limit the exponent, as in min(attempt, 16)", at.In)
			}
		}
	}
}

// power is factor * base^exponent. A factor or base that is not constant has its smallest plausible value.
type power struct {
	factor, base float64
	exponent     ssa.Value
}

func matchPower(code *model.Code, instr ssa.Instruction) (power, bool) {
	switch instr := instr.(type) {
	case *ssa.BinOp:
		if instr.Op == token.SHL {
			return power{getFactor(code, instr.X), 2, instr.Y}, true
		}
	case *ssa.Call:
		symbol := code.Callees.FindCallee(instr.Common())
		switch {
		case symbol == nil:
		case catalog.IsPowerOfTwoFunc(typesutil.GetPackagePath(symbol.Func), symbol.Func.Name()):
			return power{1, 2, instr.Call.Args[0]}, true
		case catalog.IsPowerFunc(typesutil.GetPackagePath(symbol.Func), symbol.Func.Name()):
			base, isConstant := ssautil.GetConstantNumber(instr.Call.Args[0])
			if !isConstant {
				base = math.Nextafter(1, 2)
			}
			return power{1, base, instr.Call.Args[1]}, true
		}
	}
	return power{}, false
}

// getFactor returns the value of v if that is constant, and otherwise 1.
func getFactor(code *model.Code, v ssa.Value) float64 {
	if number, ok := code.Values.Terms.EvaluateNumber(code.Values.Evaluate(v)); ok && number > 0 {
		return number
	}
	return 1
}

// delayFlow follows a power forward to the cap of the delay that it becomes.
type delayFlow struct {
	code    *model.Code
	visited map[ssa.Value]bool
	// isCapped says that a Duration has an upper bound, and isGuarded that some other test may detect or prevent the overflow.
	isCapped, isGuarded bool
	// factor is the product of the constants that multiply the power on its way to the cap.
	factor float64
}

func (f *delayFlow) follow(v ssa.Value, factor float64) {
	if f.visited[v] {
		return
	}
	f.visited[v] = true
	for _, user := range ssautil.ListReferrers(v) {
		switch user := user.(type) {
		case *ssa.Convert, *ssa.ChangeType, *ssa.Phi:
			f.follow(user.(ssa.Value), factor)
		case *ssa.BinOp:
			f.followOperation(user, v, factor)
		case *ssa.Call:
			f.followCall(user, v, factor)
		case *ssa.Return:
			for _, call := range f.code.Source.GetFunc(user.Parent()).Callers {
				if result := call.Value(); result != nil && len(user.Results) == 1 {
					f.follow(result, factor)
				}
			}
		}
	}
}

func (f *delayFlow) followOperation(operation *ssa.BinOp, v ssa.Value, factor float64) {
	other, op := operation.Y, operation.Op
	if other == v {
		other, op = operation.X, ssautil.MirroredComparison[op]
	}
	switch {
	case operation.Op == token.MUL:
		f.follow(operation, factor*getFactor(f.code, other))
	case operation.Op == token.ADD:
		f.follow(operation, factor)
	case !ssautil.IsComparison(operation.Op):
	case ssautil.IsZeroConstant(other), op == token.EQL, op == token.NEQ:
		f.isGuarded = true
	default:
		// A second bound is a lower one, which also replaces an overflowed delay.
		f.isGuarded = f.isGuarded || f.isCapped
		f.noteCap(v, factor)
	}
}

func (f *delayFlow) followCall(call *ssa.Call, v ssa.Value, factor float64) {
	switch name := ssautil.GetBuiltinName(call.Common()); {
	case name == "min":
		f.noteCap(v, factor)
		f.follow(call, factor)
	case name == "max", typesutil.IsBasic(v.Type(), types.IsFloat):
		f.isGuarded = true
	}
}

func (f *delayFlow) noteCap(v ssa.Value, factor float64) {
	if typesutil.IsDuration(v.Type()) {
		f.isCapped, f.factor = true, factor
	} else {
		f.isGuarded = true
	}
}
