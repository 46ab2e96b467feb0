package singleton

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-ISO-X1",
	Summary: "Two systems do not share a breaker, a bulkhead or an HTTP client.",
	Rationale: "A shared breaker opens for both systems when one fails, and a shared bulkhead or pool lets a slow system " +
		"starve a healthy one. Create one for each system, whether the adapter or a decorator around it receives " +
		"it.",
	Exceptions: "Adapters that are declared as one system, or are built on the same base URL or generated client. " +
		"Stateless policies, such as a retry.",
	Limitations: "Values that a dependency-injection framework provides, or that a setter passes in.",
	Bad: `
//reslint:system sms
type SMS struct{ client *http.Client }

func (s *SMS) Send(req *http.Request) (*http.Response, error) { return s.client.Do(req) }

//reslint:system geo
type Geo struct{ client *http.Client }

func (g *Geo) Find(req *http.Request) (*http.Response, error) { return g.client.Do(req) }

func Wire(client *http.Client) (*SMS, *Geo) { return &SMS{client}, &Geo{client} }`,
	Good: `
// NewClient is called once for each system, with that system's settings.
func NewClient(config resilience.Config) (*http.Client, error) {
	policy, err := resilience.New(config)
	if err != nil {
		return nil, err
	}
	return resilience.NewHTTPClient(config, resilience.WithPolicy(policy)), nil
}`,
	Inspect: inspectSharedState,
})

func inspectSharedState(pass *rule.Pass, code *model.Code) {
	finder := &adapterFinder{Code: code, isVisiting: map[ssa.Instruction]bool{}}
	// holders lists, by the identity of an object, the adapters that have received it so far.
	holders := map[any][]*adapterConstruction{}
	for _, fn := range code.Source.Functions {
		for instr := range ssautil.Instructions(fn.SSA) {
			construction := finder.findConstruction(instr)
			if construction == nil {
				continue
			}
			for _, object := range finder.listStatefulObjects(construction) {
				if first := finder.findConflict(holders[object.identity], construction); first != nil {
					cause := pass.FormatCause(code.Source.FindRange(first.instr))
					pass.WithCause(cause).Reportf(code.Source.FindRange(instr), "%s receives the same %s as %s, so a failure of either system blocks both; create one for each",
						construction.adapter.System, formatSharedKind(object.kind), first.adapter.System)
				}
				holders[object.identity] = append(holders[object.identity], construction)
			}
		}
	}
}

// findConflict returns the first of holders that belongs to another system than construction and exists beside it, or nil.
func (f *adapterFinder) findConflict(holders []*adapterConstruction, construction *adapterConstruction) *adapterConstruction {
	// Only the first adapter of each system gets a finding.
	if slices.ContainsFunc(holders, func(holder *adapterConstruction) bool { return holder.adapter.System == construction.adapter.System }) {
		return nil
	}
	for _, holder := range holders {
		if f.canCoexist(holder, construction) && !f.haveSameTarget(holder, construction) {
			return holder
		}
	}
	return nil
}

// canCoexist reports whether one run can construct both adapters, rather than one instead of the other.
func (f *adapterFinder) canCoexist(a, b *adapterConstruction) bool {
	graph := f.Source.Graph
	return a.instr.Parent() != b.instr.Parent() || graph.Precedes(a.instr, b.instr) || graph.Precedes(b.instr, a.instr)
}

// haveSameTarget reports whether two adapters are built on one generated client or one address.
func (f *adapterFinder) haveSameTarget(a, b *adapterConstruction) bool {
	if a.adapter.ClientPackage != "" && a.adapter.ClientPackage == b.adapter.ClientPackage {
		return true
	}
	addresses := f.listAddresses(a)
	return slices.ContainsFunc(f.listAddresses(b), func(address any) bool { return slices.Contains(addresses, address) })
}

func formatSharedKind(kind catalog.PolicyKind) string {
	if kind == catalog.Pool {
		return "HTTP client"
	}
	return rule.FormatKind(kind)
}
