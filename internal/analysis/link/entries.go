package link

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/execute"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
)

// entryBuilder groups the outbound calls of one root into entry points.
type entryBuilder struct {
	*describer
	root    *execute.Root
	entries []*callpath.EntryPoint
	byFunc  map[*ref.Func]*callpath.EntryPoint
}

func newEntryBuilder(d *describer, root *execute.Root) *entryBuilder {
	b := &entryBuilder{describer: d, root: root, byFunc: map[*ref.Func]*callpath.EntryPoint{}}
	// A handler is an entry point even if it calls nothing. It is named after the innermost handler that it runs.
	if root.IsConcurrent() && root.Func != nil {
		handler := root.Func
		for _, effect := range root.Effects {
			if effect.Trace != nil && findEntryFunc(root, effect) != root.Func {
				handler = findEntryFunc(root, effect)
			}
		}
		b.addEntry(handler)
	}
	return b
}

func (b *entryBuilder) addEntry(fn *ref.Func) *callpath.EntryPoint {
	entry := &callpath.EntryPoint{Kind: callpath.JobEntry, Binary: b.Path, Handler: fn, Name: fn.String(), Path: b.root.Route}
	if b.root.IsConcurrent() {
		entry.Kind, entry.EffectSet = callpath.RouteEntry, b.root.EffectSet
		entry.BlockingCalls = b.records.DescribeBlockingCalls(b.root.BlockingCalls)
		if fn.IsRPCMethod {
			entry.Kind = callpath.RPCEntry
		}
		entry.IsHealth = catalog.HealthPath.MatchString(entry.Path) || entry.Path == "" && b.GetBody(fn).ServesHealth
	}
	b.entries, b.byFunc[fn] = append(b.entries, entry), entry
	return entry
}

// findEntry returns the entry point that effect belongs to.
func (b *entryBuilder) findEntry(effect *summary.Effect) *callpath.EntryPoint {
	if b.root.IsConcurrent() && len(b.entries) > 0 {
		return b.entries[0]
	}
	fn := findEntryFunc(b.root, effect)
	if entry := b.byFunc[fn]; entry != nil {
		return entry
	}
	return b.addEntry(fn)
}

// findJobFunc returns the function with the outermost recurring loop on the path to effect, or else the one that runs in the background.
func findJobFunc(effect *summary.Effect) *ref.Func {
	for _, contexts := range []summary.ExecContext{summary.Scheduled | summary.Task | summary.EventLoop, recurringContexts} {
		index := effect.Frames.IndexContext(contexts)
		if index < 0 || effect.Frames[index].Site == nil {
			continue
		}
		frame := effect.Frames[index]
		for call := range effect.Trace.All {
			// A scheduler or a go statement runs the next function on the path.
			if startsJob := call.Site == frame.Site && frame.Context.Has(summary.Detached); startsJob && call.Next != nil {
				return call.Next.Site.Func.FindOutermost()
			}
		}
		return frame.Site.Func.FindOutermost()
	}
	return effect.Site.Func.FindOutermost()
}

func (b *entryBuilder) add(effect *summary.Effect, path *callpath.Path, call *callpath.Call) {
	entry := b.findEntry(effect)
	site := findExitSite(path.Entry, effect)
	entryCall := b.records.DescribeEntryCall(path, effect, site)
	entryCall.Call = call
	if poll := entryCall.Poll; poll != nil && (poll.In == nil || poll.In.Package != site.Func.Package) {
		poll.Range = entryCall.Range
	}
	entry.Calls = append(entry.Calls, entryCall)
}

// findExitSite returns the outbound call if it is in the package of entry, and otherwise the call by which the path leaves that package.
func findExitSite(entry *ref.Func, effect *summary.Effect) *ref.Site {
	if effect.Site.Func.Package == entry.Package {
		return effect.Site
	}
	exit, isInside := effect.Trace.Site, false
	for call := range effect.Trace.All {
		isInside = isInside || call.Site.Func == entry
		if isInside && call.Site.Func.Package == entry.Package {
			exit = call.Site
		}
	}
	return exit
}

func isSleep(call callpath.BlockingCall) bool { return call.Kind == summary.BlockingSleep }

// finish returns the entry points. Middleware that neither calls out nor sleeps is none.
func (b *entryBuilder) finish() []*callpath.EntryPoint {
	isMiddleware := b.root.Kind == execute.MiddlewareRoot || b.root.Func != nil && b.root.Func.IsServerInterceptor
	if isMiddleware && len(b.entries) == 1 && len(b.entries[0].Calls) == 0 && !slices.ContainsFunc(b.entries[0].BlockingCalls, isSleep) {
		return nil
	}
	return b.entries
}
