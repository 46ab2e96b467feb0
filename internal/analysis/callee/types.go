package callee

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// MaxFieldDepth bounds how many nested structs are searched for a policy.
const MaxFieldDepth = 3

// TypeRole is the purpose of a generated type.
type TypeRole uint8

// The roles of a type.
const (
	OtherType TypeRole = iota
	DTOType
	ClientType
	// OptionType configures a generated client, or leads to one.
	OptionType
	ServerType
	StorageType
)

var typeRoleNames = [...]string{"type", "DTO", "client", "client option", "server", "storage"}

// TypeFact is what other packages need to know about a named type.
type TypeFact struct {
	Generator string
	Role      TypeRole
	// Operations are the methods that send, of a client or of an interface that mirrors one.
	Operations []Operation
	// EnumValues holds the values of an enum's constants, and EnumNames their names.
	EnumValues, EnumNames []string
	// IsServerDTO marks a DTO that the user's module generated for its own server, or for no client.
	IsServerDTO bool
	// IsModelOnly marks such a DTO in a package that has no server either.
	IsModelOnly bool
	// IsLowLevelClient marks a client whose callers must apply the policy, and IsBreaker a hand-written breaker.
	IsLowLevelClient, IsBreaker bool
	// Adapter is set for a hand-written type whose methods make outbound calls.
	Adapter *summary.Adapter
	// IsComponent marks a first-party struct that can hold a client, a policy, a function or an interface.
	IsComponent bool
}

// AFact makes TypeFact an analysis.Fact.
func (*TypeFact) AFact() {}

func (f *TypeFact) String() string {
	parts := []string{strings.TrimSpace(f.Generator + " " + typeRoleNames[f.Role])}
	if f.IsLowLevelClient {
		parts = append(parts, "low-level client")
	}
	if f.IsBreaker {
		parts = append(parts, "breaker")
	}
	if f.Adapter != nil {
		parts = append(parts, fmt.Sprintf("adapter of %s", f.Adapter.System))
	}
	return strings.Join(parts, ", ")
}

// IsRPCClient reports whether the type is a generated gRPC or Connect client.
func (f *TypeFact) IsRPCClient() bool {
	return f.Role == ClientType && f.Operations[0].Is(term.RPCOperation)
}

// GetTypeFact returns the fact on declared. It is empty, not nil, for an ordinary type.
func (c *Classifier) GetTypeFact(declared *types.TypeName) *TypeFact {
	fact := c.typeFacts[declared]
	if fact == nil {
		fact = new(TypeFact)
		if declared.Pkg() != c.source.Pass.Pkg {
			c.source.Pass.ImportObjectFact(declared, fact)
		}
		c.typeFacts[declared] = fact
	}
	return fact
}

// ExportTypeFacts exports the facts on the package's own types.
func (c *Classifier) ExportTypeFacts() {
	for _, declared := range c.source.ListTypes() {
		fact := c.typeFacts[declared]
		if fact != nil && (fact.Role != OtherType || len(fact.Operations) > 0 || fact.IsLowLevelClient || fact.IsBreaker || fact.IsComponent || fact.Adapter != nil) {
			c.source.Pass.ExportObjectFact(declared, fact)
		}
	}
}

// MarkBreaker records that declared is a hand-written breaker.
func (c *Classifier) MarkBreaker(declared *types.TypeName) {
	c.GetTypeFact(declared).IsBreaker = true
	clear(c.policyKinds)
}

// GetRole returns the role of a named type or a pointer to one.
func (c *Classifier) GetRole(t types.Type) TypeRole {
	if declared := typesutil.FindTypeName(t); declared != nil {
		return c.GetTypeFact(declared).Role
	}
	return OtherType
}

// IsGeneratedClient reports whether t is a generated client or one of its option types.
func (c *Classifier) IsGeneratedClient(t types.Type) bool {
	role := c.GetRole(t)
	return role == ClientType || role == OptionType
}

// IsAdapter reports whether declared, which may be nil, is an adapter. The effects stage marks the local ones.
func (c *Classifier) IsAdapter(declared *types.TypeName) bool {
	return declared != nil && c.GetTypeFact(declared).Adapter != nil
}

// IsBreakerType reports whether t is a hand-written breaker or a pointer to one.
func (c *Classifier) IsBreakerType(t types.Type) bool {
	declared := typesutil.FindTypeName(t)
	return declared != nil && c.GetTypeFact(declared).IsBreaker
}

// IsBreakerMethod reports whether signature is that of a method of a hand-written breaker.
func (c *Classifier) IsBreakerMethod(signature *types.Signature) bool {
	return signature.Recv() != nil && c.IsBreakerType(signature.Recv().Type())
}

// GetContainedPolicyKinds returns the kinds of policy and pool that t is, or holds in its fields.
func (c *Classifier) GetContainedPolicyKinds(t types.Type) catalog.PolicyKind {
	kinds, ok := c.policyKinds[t]
	if !ok {
		kinds = c.computePolicyKinds(t, MaxFieldDepth)
		c.policyKinds[t] = kinds
	}
	return kinds
}

func (c *Classifier) computePolicyKinds(t types.Type, depth int) catalog.PolicyKind {
	spec, _ := typesutil.LookupTypeSpec(t)
	declared := typesutil.FindTypeName(t)
	switch {
	case spec.Is(catalog.PolicyType) && spec.Policy != 0:
		return spec.Policy
	case spec.Is(catalog.PolicyType), c.IsBreakerType(t):
		// An executor's type does not show its policies, and may stand for a stateful one.
		return catalog.Breaker
	case declared != nil && catalog.IsPoolType(declared.Pkg().Path()+"."+declared.Name()):
		return catalog.Pool
	case depth == 0, declared != nil && catalog.LookupPackageEffects(declared.Pkg().Path()) != 0:
		return 0
	}
	var kinds catalog.PolicyKind
	for _, field := range typesutil.ListFields(t) {
		kinds |= c.computePolicyKinds(field.Type(), depth-1)
	}
	return kinds
}

// IsPolicyType reports whether t is a policy or a wrapper of one, rather than an adapter that has one.
func (c *Classifier) IsPolicyType(t types.Type) bool {
	kinds := c.GetContainedPolicyKinds(t)
	if !kinds.Has(catalog.Protections) {
		return false
	}
	declared := typesutil.FindTypeName(t)
	return declared == nil || !kinds.Has(catalog.Pool) && !c.IsAdapter(declared)
}

// GetTypeRef returns the reference to the dynamic type t.
func (c *Classifier) GetTypeRef(t types.Type) *ref.Type {
	reference := c.typeRefs[t]
	if reference == nil {
		reference = &ref.Type{
			Index: len(c.types), IsGeneratedClient: c.IsGeneratedClient(t),
			HasUserMethods: typesutil.HasMethods(t) && !typesutil.IsLibraryType(t), IsReader: typesutil.IsReader(t),
		}
		if declared := typesutil.FindTypeName(t); declared != nil {
			reference.ID = declared.Pkg().Path() + "." + declared.Name()
		}
		c.types, c.typeRefs[t] = append(c.types, t), reference
	}
	return reference
}

// GetType returns the type that reference refers to.
func (c *Classifier) GetType(reference *ref.Type) types.Type { return c.types[reference.Index] }
