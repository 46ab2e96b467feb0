package construction

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// Inventory lists the breakers, clients and compositions that a package constructs.
type Inventory struct {
	Breakers     []*policy.Policy
	Clients      []*Client
	Compositions []*Composition
}

// Client is an HTTP client or transport with its timeouts.
type Client struct {
	ref.Range
	ConnectTimeout, ReadTimeout, TotalTimeout policy.Quantity
	// Transport is where the package constructs the client's transport, or nil.
	Transport *ref.Site
	// HasImportedTransport says that the transport is a variable of another package, which other clients may share.
	HasImportedTransport bool
}

// Composition is a call that nests policies.
type Composition struct {
	ref.Range
	// Policies are in order from the outermost to the innermost.
	Policies []*policy.Policy
	// Parts holds the policies of each earlier composition that this one extends.
	Parts [][]*policy.Policy
	// IsTransport says that the result is a transport or an interceptor.
	IsTransport bool
}

type inventoryBuilder struct {
	*Finder
	source    *source.Package
	policies  *policy.Resolver
	inventory Inventory
}

// BuildInventory lists what the functions of pkg construct.
func (f *Finder) BuildInventory(pkg *source.Package, policies *policy.Resolver) Inventory {
	builder := &inventoryBuilder{Finder: f, source: pkg, policies: policies}
	for _, fn := range pkg.Functions {
		for instr := range ssautil.Instructions(fn.SSA) {
			switch instr := instr.(type) {
			case *ssa.Alloc:
				builder.addAllocation(instr)
			case *ssa.Call:
				builder.addCall(instr)
			}
		}
	}
	return builder.inventory
}

func (b *inventoryBuilder) addAllocation(alloc *ssa.Alloc) {
	spec, _ := typesutil.LookupTypeSpec(alloc.Type())
	if !spec.Is(catalog.Constructor) || !typesutil.HasUnderlying[*types.Struct](typesutil.Deref(alloc.Type())) {
		return
	}
	// A transport that a client in its function takes is described by that client.
	if isClient := typesutil.IsHTTPClient(alloc.Type()); isClient && !b.isRedundantCopy(alloc) || !isClient && b.FindConstruction(alloc) == ssa.Value(alloc) {
		b.addClient(alloc, b.values.Evaluate(alloc))
	}
}

// isRedundantCopy reports whether another variable describes the client in alloc: the one that it is an unchanged copy of,
// or the one that it is copied to and changed in.
func (b *inventoryBuilder) isRedundantCopy(alloc *ssa.Alloc) bool {
	setsField := func(variable ssa.Value) bool {
		return slices.ContainsFunc(b.values.ListWrites(variable), func(write *valueflow.Write) bool { return len(write.Fields) > 0 && write.Value != nil })
	}
	if !setsField(alloc) {
		return true
	}
	destination := b.findConsumer(alloc)
	return ssautil.Is[*ssa.Alloc](destination) && destination != ssa.Value(alloc) && types.Identical(destination.Type(), alloc.Type()) && setsField(destination)
}

// isTotalOverwritten reports whether the package sets the timeout of the client from creation through another variable or field.
func (b *inventoryBuilder) isTotalOverwritten(creation ssa.Instruction) bool {
	client, ok := creation.(ssa.Value)
	if !ok {
		return false
	}
	site := b.source.GetSite(creation)
	isClient := func(value *term.Term) bool { return value.Definition == site }
	for index, field := range typesutil.ListFields(client.Type()) {
		if !typesutil.IsDuration(field.Type()) {
			continue
		}
		for _, write := range b.values.ListVariableWrites(b.values.GetFieldRef(client.Type(), index).Var) {
			store, ok := write.Instr.(*ssa.Store)
			if !ok {
				continue
			}
			address, ok := store.Addr.(*ssa.FieldAddr)
			if ok && b.values.ComputeAccessPath(address).Root != client && slices.ContainsFunc(b.values.Terms.ResolveAlternatives(b.values.Evaluate(address.X)), isClient) {
				return true
			}
		}
	}
	return false
}

func (b *inventoryBuilder) addCall(call *ssa.Call) {
	symbol := b.callees.FindCallee(call.Common())
	if symbol == nil {
		return
	}
	switch spec := symbol.Spec; {
	case spec == nil:
		if symbol.Body.IsImported() {
			b.addImportedConstructor(call)
		}
	case spec.Is(catalog.Constructor) && spec.Has(catalog.SupportsStateHook):
		b.inventory.Breakers = append(b.inventory.Breakers, b.policies.GetPolicy(catalog.Breaker, b.values.EvaluateResult(call, 0)))
	case spec.Has(catalog.MutatesReceiver) && spec.Index(catalog.TotalTimeout) > 0:
		b.addClient(call, b.values.Evaluate(call))
	case spec.Is(catalog.Composition):
		b.addComposition(call, spec)
	}
}

func (b *inventoryBuilder) addComposition(call *ssa.Call, spec *catalog.SymbolSpec) {
	composed := b.values.EvaluateResult(call, 0)
	composition := &Composition{
		Range:       b.source.FindRange(call),
		Policies:    b.listPolicies(composed),
		IsTransport: typesutil.IsFunc(call.Type()) || spec.Index(catalog.Transport) >= 0,
	}
	for i, arg := range composed.Args {
		switch {
		case spec.Role(i) == catalog.Transport:
			inner := b.policies.ListPolicies(b.policies.GetClientChain(arg).Frames)
			composition.Policies = append(composition.Policies, inner...)
			composition.Parts = append(composition.Parts, inner)
		case arg.Op != term.OpList:
			composition.Parts = append(composition.Parts, b.listPolicies(arg))
		}
	}
	b.inventory.Compositions = append(b.inventory.Compositions, composition)
}

func (b *inventoryBuilder) listPolicies(value *term.Term) []*policy.Policy {
	return b.policies.ListPolicies(b.values.Terms.ListPolicyFrames(value))
}

// addImportedConstructor lists a client or transport that another package builds from this package's timeouts or transports.
func (b *inventoryBuilder) addImportedConstructor(call *ssa.Call) {
	result := call.Type()
	if !typesutil.IsHTTPClient(result) && !isRoundTripper(result) && b.values.FindSendMethod(result) == nil {
		return
	}
	chain, site := b.policies.GetClientChain(b.values.EvaluateAsInterface(call)), b.source.GetSite(call)
	isSuppliedHere := func(timeout *term.Term) bool {
		if timeout == nil || timeout.Definition == nil {
			return false
		}
		// A value that the callee creates is defined at the call, but as none of its operands.
		return timeout.Definition != site || timeout.Operand >= 0
	}
	if slices.ContainsFunc([]*term.Term{chain.ConnectTimeout, chain.ReadTimeout, chain.TotalTimeout}, isSuppliedHere) {
		b.addClient(call, b.values.Evaluate(call))
	}
	for _, arg := range call.Call.Args {
		if !isRoundTripper(arg.Type()) {
			continue
		}
		inner := b.policies.GetClientChain(b.values.Evaluate(arg)).Frames
		if outerCount := len(chain.Frames) - len(inner); len(inner) > 0 && outerCount > 0 {
			b.inventory.Compositions = append(b.inventory.Compositions, &Composition{
				Range:    b.source.FindRange(call),
				Policies: b.policies.ListPolicies(chain.Frames),
				Parts:    [][]*policy.Policy{b.policies.ListPolicies(chain.Frames[:outerCount]), b.policies.ListPolicies(inner)},
			})
		}
	}
}

func isRoundTripper(t types.Type) bool {
	declared := typesutil.FindTypeName(t)
	return declared != nil && catalog.IsRoundTripperType(typesutil.GetPackagePath(declared)+"."+declared.Name())
}

func (b *inventoryBuilder) addClient(instr ssa.Instruction, client *term.Term) {
	chain := b.policies.GetClientChain(client)
	described := &Client{
		Range:          b.source.FindRange(instr),
		ConnectTimeout: b.policies.EvaluateQuantity(chain.ConnectTimeout),
		ReadTimeout:    b.policies.EvaluateQuantity(chain.ReadTimeout),
		TotalTimeout:   b.policies.EvaluateQuantity(chain.TotalTimeout),
	}
	if described.TotalTimeout.IsConstant() && b.isTotalOverwritten(instr) {
		described.TotalTimeout = policy.Quantity{}
	}
	if transport := client.FindField(catalog.TransportField); transport != nil {
		described.Transport = b.values.Resolve(transport).Site
		described.HasImportedTransport = transport.Op == term.OpGlobal && !b.source.IsLocalVar(transport.Var)
	}
	b.inventory.Clients = append(b.inventory.Clients, described)
}
