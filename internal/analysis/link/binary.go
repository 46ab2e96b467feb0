package link

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/execute"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// maxWiringLocations bounds the related locations of one record. Those nearest to the call are kept.
const maxWiringLocations = 4

// recurringContexts are those in which code runs after start-up.
const recurringContexts = summary.Detached | summary.Scheduled | summary.Task | summary.Probe | summary.EventLoop | summary.UnknownExecutor

// describer builds the records of one binary.
type describer struct {
	*execute.Machine
	*Binary
	policies *policy.Resolver
	records  *callpath.Describer

	calls           map[*ref.Site]*Call
	isOnRequestPath map[*ref.Site]bool
	isRetryListed   map[callpath.RetriedCall]bool
	clientScopes    invoke.ScopeSet
}

func describeBinary(machine *execute.Machine, main *wiring.Package) *Binary {
	binary := &Binary{Path: main.Path, Funcs: map[string]Usage{}}
	if machine.IsExhausted {
		// Partial paths would refute findings that hold, so its packages are judged by themselves.
		binary.Unchecked = []Unchecked{{Range: ref.Range{In: machine.FindMain(main)}, Reason: "the binary is too large to link, so its packages are checked by themselves"}}
		return binary
	}
	d := &describer{
		Machine: machine, Binary: binary,
		calls: map[*ref.Site]*Call{}, isOnRequestPath: map[*ref.Site]bool{}, isRetryListed: map[callpath.RetriedCall]bool{},
	}
	d.policies = policy.NewResolver(machine.Terms, machine.Requests, machine.Invoker, program{machine})
	d.records = callpath.NewDescriber(machine.Terms, machine.Requests, d.policies, program{machine})
	// Describing a transport runs it, so what ran from the roots is noted first.
	scopes := machine.ListScopes()
	binary.IsLongRunning = slices.ContainsFunc(machine.Roots, func(root *execute.Root) bool { return root.Command.IsLongRunning })
	d.listUnchecked()
	for _, root := range machine.Roots {
		d.describeRoot(root)
	}
	for _, scope := range slices.Concat(scopes, d.clientScopes.Scopes) {
		d.describeScope(scope)
	}
	for _, site := range sortSites(d.isOnRequestPath) {
		d.RequestPathPolicies = append(d.RequestPathPolicies, newRange(site))
	}
	d.listUsages()
	return binary
}

func sortSites[V any](values map[*ref.Site]V) []*ref.Site {
	return slices.SortedFunc(maps.Keys(values), func(a, b *ref.Site) int {
		return cmp.Or(cmp.Compare(a.Func.Package, b.Func.Package), a.Index-b.Index)
	})
}

func (d *describer) listUnchecked() {
	for _, site := range sortSites(d.Unresolved) {
		candidates := d.Unresolved[site]
		for _, body := range candidates {
			d.Funcs[body.Func.ID] |= Possibly
		}
		if slices.ContainsFunc(candidates, func(body *wiring.Body) bool { return body.AllEffects.Has(catalog.Outbound) }) {
			d.Unchecked = append(d.Unchecked, Unchecked{newRange(site), d.GetSite(site).Callee, "its receiver could not be traced"})
		}
	}
	for _, site := range sortSites(d.Limits) {
		d.Unchecked = append(d.Unchecked, Unchecked{newRange(site), d.GetSite(site).Callee, d.Limits[site]})
	}
	for _, site := range sortSites(d.IsDispatched) {
		if d.IsDispatched[site] {
			d.InProcessCalls = append(d.InProcessCalls, newRange(site))
		}
	}
}

func (d *describer) listUsages() {
	for fn, commands := range d.Executed {
		for _, command := range commands {
			if d.isLongRunning(command) {
				d.Funcs[fn.ID] |= InLongRunning
			} else {
				d.Funcs[fn.ID] |= InOneShot
			}
		}
	}
}

// isLongRunning reports whether command keeps running. What main starts runs for as long as any subcommand does.
func (d *describer) isLongRunning(command *execute.Command) bool {
	if isMain := command == d.Roots[0].Command; isMain {
		return d.IsLongRunning
	}
	return command.IsLongRunning
}

func (d *describer) describeRoot(root *execute.Root) {
	entries := newEntryBuilder(d, root)
	for _, effect := range root.Effects {
		// A transport only forwards the request of a call through its client.
		if effect.Kind != summary.OutboundCall || effect.Trace == nil || d.isForwarded(effect) {
			continue
		}
		path := d.records.DescribePath(findEntryFunc(root, effect), effect)
		path.Linkage, path.InOtherPackage = d.newLinkage(effect), false
		isStartup := root.Kind <= execute.CommandRoot && !effect.Frames.HasContext(recurringContexts)
		path.IsExempt = path.IsExempt || isStartup || !d.isLongRunning(root.Command)
		d.noteAdapterMethods(effect, isStartup || !d.isLongRunning(root.Command))
		call := d.getCall(effect)
		call.AddPath(path)
		if !path.IsExempt || root.IsConcurrent() {
			entries.add(effect, path, call.Call)
		}
		d.describeClient(effect)
		if root.IsConcurrent() {
			d.noteRequestPath(effect)
		}
	}
	d.EntryPoints = append(d.EntryPoints, entries.finish()...)
}

// noteAdapterMethods records when the adapter methods on the path to effect send.
func (d *describer) noteAdapterMethods(effect *summary.Effect, runsOnce bool) {
	usage := SendsLater
	if runsOnce {
		usage = SendsAtStartup
	}
	for call := range effect.Trace.All {
		if method := call.Site.Func.FindOutermost(); method.IsAdapter {
			d.Funcs[method.ID] |= usage
		}
	}
}

func (d *describer) isForwarded(effect *summary.Effect) bool {
	return effect.Site.Func.InTransport && d.Requests.GetRequest(effect.Call).Has(catalog.ForwardsRequest)
}

// findEntryFunc returns the innermost handler on the path to effect, or else the job or the function in which that path starts.
func findEntryFunc(root *execute.Root, effect *summary.Effect) *ref.Func {
	entry := cmp.Or(root.Func, effect.Trace.Site.Func)
	if root.Kind <= execute.CommandRoot && effect.Frames.HasContext(recurringContexts) {
		entry = findJobFunc(effect)
	}
	for call := range effect.Trace.All {
		if call.Site.Func.IsHandler {
			entry = call.Site.Func
		}
	}
	return entry
}

func (d *describer) getCall(effect *summary.Effect) *Call {
	site := effect.Site
	if d.calls[site] == nil {
		isRPC := d.Requests.GetRequest(effect.Call).IsRPC()
		system := d.GetBody(site.Func).System
		isInternalByDefault := isRPC && !system.IsDeclared
		system.IsInternal = system.IsInternal || isInternalByDefault
		d.calls[site] = &Call{
			Call:                 &callpath.Call{Range: newRange(site), Callee: d.GetSite(site).Callee, System: system, IsRPC: isRPC},
			EntersLowLevelClient: effect.Call.Definition != nil && effect.Call.Definition.Func.IsLowLevelClient && !site.Func.IsLowLevelClient,
		}
		d.Calls = append(d.Calls, d.calls[site])
	}
	return d.calls[site]
}

// newLinkage lists where the components and the client on the path to effect are constructed.
func (d *describer) newLinkage(effect *summary.Effect) callpath.Linkage {
	var sites []*ref.Site
	for call := range effect.Trace.All {
		sites = append(sites, call.Injection)
	}
	if client := d.policies.GetTransportChain(effect.Call).Constructor; client != nil && client.Definition != nil && client.Definition.Func.Package != effect.Site.Func.Package {
		sites = append(sites, client.Definition)
	}
	sites = slices.Compact(slices.DeleteFunc(sites, func(site *ref.Site) bool { return site == nil }))
	locations := term.Map(sites[max(0, len(sites)-maxWiringLocations):], func(site *ref.Site) ref.NamedRange {
		return ref.NamedRange{Range: newRange(site), Name: d.GetSite(site).Callee}
	})
	return callpath.Linkage{IsLinked: true, Binary: d.Path, Wiring: locations}
}

func (d *describer) noteRequestPath(effect *summary.Effect) {
	frames := effect.Frames
	// The policies of a transport are on the request path if the request's context reaches them.
	if !d.Requests.ComputeCallContext(effect.Call).IsRootedAtBackground {
		frames = slices.Concat(frames, d.policies.GetTransportChain(effect.Call).Frames)
	}
	for _, frame := range frames {
		if frame.Context.Has(summary.Detached) {
			return
		}
		if frame.Policy != 0 && frame.Site != nil {
			d.isOnRequestPath[frame.Site] = true
		}
	}
}

// describeClient records the policies that the client of effect runs by itself.
func (d *describer) describeClient(effect *summary.Effect) {
	if scope := d.records.NewClientScope(effect); scope != nil {
		d.Invoker.Merge(&d.clientScopes, scope)
	}
	alone := *effect
	alone.Frames, alone.InCallee = nil, nil
	if retried, ok := d.records.DescribeRetriedCall(effect.Site, &alone); ok {
		var callers []ref.Range
		for call := range effect.Trace.All {
			callers = append(callers, newRange(call.Site))
		}
		d.addRetriedCall(retried, effect, callers)
	}
}

func (d *describer) addRetriedCall(retried callpath.RetriedCall, effect *summary.Effect, callers []ref.Range) {
	if !d.isRetryListed[retried] {
		d.isRetryListed[retried] = true
		retried.Linkage = new(d.newLinkage(effect))
		d.RetriedCalls = append(d.RetriedCalls, &RetriedCall{&retried, callers})
	}
}

func (d *describer) describeScope(scope *invoke.Scope) {
	region := d.records.DescribeRegion(scope)
	if region == nil {
		return
	}
	region.Linkage, region.IsOnRequestPath = callpath.Linkage{IsLinked: true, Binary: d.Path}, d.isOnRequestPath[scope.Site]
	region.IgnoresStatus = region.IgnoresStatus && !(region.EffectSet | region.SurroundingEffects).Has(catalog.ReadsStatusCode)
	for _, effect := range scope.Inner.Effects {
		if effect.Kind != summary.OutboundCall || effect.Trace == nil {
			continue
		}
		if len(region.Wiring) == 0 {
			region.Linkage = d.newLinkage(effect)
		}
		// The package itself reports a retried call that it can see.
		if effect.Is(summary.Wired) && scope.Frames.HasPolicy(catalog.Retry) && !scope.IsInClient {
			retriedEffect := effect.Wrap(scope.Frames...)
			retriedEffect.InCallee = nil
			if retried, ok := d.records.DescribeRetriedCall(scope.Site, retriedEffect); ok && !retried.IsInClient {
				d.addRetriedCall(retried, effect, nil)
			}
		}
	}
	d.Regions = append(d.Regions, region)
}
