package callee

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// isForwardingDo reports whether fn is a Do method that passes its request to a client once, and calls no policy and no first-party code.
// The call of such a method is the outbound call.
func (c *Classifier) isForwardingDo(fn *source.FuncInfo) bool {
	body := fn.SSA
	if fn.Ref.Name != catalog.DoMethod || !fn.Ref.HasRoundTripSignature || len(body.AnonFuncs) > 0 {
		return false
	}
	sendCount := 0
	for instr := range ssautil.Instructions(body) {
		switch instr := instr.(type) {
		case *ssa.Send, *ssa.Select, *ssa.Go:
			return false
		case *ssa.Call:
			symbol := c.FindCallee(instr.Common())
			switch {
			case symbol == nil:
			case symbol.IsOutbound() && c.source.Graph.FindInnermostLoop(instr.Block()) == nil:
				sendCount++
			case symbol.IsOutbound(), symbol.Body != nil, symbol.Spec != nil && symbol.Spec.Policy != 0:
				return false
			}
		}
	}
	return sendCount == 1 && !keepsState(typesutil.FindReceiver(body.Signature))
}

// keepsState reports whether declared has the counters or the policy with which it could reject a call.
func keepsState(declared *types.TypeName) bool {
	return slices.ContainsFunc(typesutil.ListFields(declared.Type()), func(field *types.Var) bool {
		fieldType := typesutil.FindTypeName(field.Type())
		isSynchronized := fieldType != nil && catalog.IsSynchronizationPackage(typesutil.GetPackagePath(fieldType))
		return isSynchronized || typesutil.IsTime(field.Type()) || fieldType != nil && catalog.BreakerWord.MatchString(fieldType.Name())
	})
}

// IsInProcessClient reports whether concrete implements the RPC client abstract by calling a server that it holds.
func (c *Classifier) IsInProcessClient(concrete, abstract types.Type) bool {
	client := typesutil.FindTypeName(abstract)
	if client == nil || !c.GetTypeFact(client).IsRPCClient() || c.GetContainedPolicyKinds(concrete).Has(catalog.Pool) {
		return false
	}
	fields := typesutil.ListFields(concrete)
	isClient := func(field *types.Var) bool { return c.IsGeneratedClient(field.Type()) }
	return !slices.ContainsFunc(fields, isClient) && slices.ContainsFunc(fields, func(field *types.Var) bool { return c.isRPCServer(field.Type()) })
}

// isRPCServer reports whether t is a generated server interface, or implements one.
func (c *Classifier) isRPCServer(t types.Type) bool {
	return c.GetRole(t) == ServerType || slices.ContainsFunc(c.ListGeneratedTypes(), func(server *types.TypeName) bool {
		required, ok := server.Type().Underlying().(*types.Interface)
		return ok && c.GetTypeFact(server).Role == ServerType && !required.Empty() && types.Implements(t, required)
	})
}
