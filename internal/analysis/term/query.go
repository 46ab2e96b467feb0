package term

import (
	"slices"

	"github.com/reslint/reslint/internal/catalog"
)

// Is reports whether t has any of flags.
func (t *Term) Is(flags Flags) bool { return t.Flags&flags != 0 }

// Spec returns the catalog entry of a call, object, function or variable, or nil.
func (t *Term) Spec() *catalog.SymbolSpec {
	switch t.Op {
	case OpCall, OpObject, OpFunc, OpGlobal:
		return catalog.LookupKey(t.Name)
	}
	return nil
}

// Arg returns the argument at index, or Unknown if there is none.
func (t *Term) Arg(index int) *Term {
	if index < 0 || index >= len(t.Args) {
		return Unknown
	}
	return t.Args[index]
}

// FindArgument returns the one of args that has role in spec, or Zero.
func FindArgument(spec *catalog.SymbolSpec, args []*Term, role catalog.Role) *Term {
	if index := spec.Index(role); index >= 0 && index < len(args) {
		return args[index]
	}
	return Zero
}

// FindField returns the value that was assigned to the field name, or nil.
func (t *Term) FindField(name string) *Term {
	for _, field := range t.Fields {
		if field.Name == name {
			return field.Value
		}
	}
	return nil
}

// IsTruncated reports whether a bound replaced an alternative of t, or the value that it is selected from. T may be nil.
func (t *Term) IsTruncated() bool {
	return t != nil && slices.ContainsFunc(t.Alternatives(), func(alternative *Term) bool {
		root := alternative.Root()
		return root.Op == OpUnknown && root.Is(ExceedsBound)
	})
}

// IsConstant reports whether t is a number or a string.
func (t *Term) IsConstant() bool { return t.Op == OpNumber || t.Op == OpText }

// IsZero reports whether t is nil, zero or empty.
func (t *Term) IsZero() bool {
	switch t.Op {
	case OpZero, OpNumber, OpText, OpObject, OpList:
		return t.Number == 0 && t.Text == "" && len(t.Args)+len(t.Fields) == 0 && !t.Is(Partial|MayBeClobbered)
	}
	return false
}

// IsFixed reports whether every alternative of t is known at compile time.
func (t *Term) IsFixed() bool {
	switch t.Op {
	case OpNumber, OpText, OpZero:
		return true
	case OpUnion, OpList, OpBinary:
		return !slices.ContainsFunc(t.Args, func(part *Term) bool { return !part.IsFixed() })
	}
	return false
}

// IsOperation reports whether t is a call of a generated client or an SDK with any of traits.
func (t *Term) IsOperation(traits OperationTraits) bool {
	return t.Name == OperationKey && OperationTraits(t.Index)&traits != 0
}

// IsReceiverField reports whether t selects a field directly from a method's receiver.
func (t *Term) IsReceiverField() bool {
	if t.Op != OpField {
		return false
	}
	base := t.Args[0]
	return base.Op == OpParam && base.Index == 0 && base.Func != nil && base.Func.HasReceiver
}

// IsImportedFunc reports whether t is a function value that was read from a fact.
func (t *Term) IsImportedFunc() bool { return t.Body != "" && t.Func == nil && t.Symbol == "" }

// MayCapture reports whether the function value t may refer to parameters of enclosing functions.
func (t *Term) MayCapture() bool { return t.IsImportedFunc() || t.Func != nil && t.Func.HasFreeVars }

// Alternatives returns the members of a union, or else t alone.
func (t *Term) Alternatives() []*Term {
	if t.Op == OpUnion {
		return t.Args
	}
	return []*Term{t}
}

// Root returns the value at the start of a chain of field selections, updates and applications.
func (t *Term) Root() *Term {
	for t.Op == OpField || t.Op == OpUpdate || t.Op == OpApply {
		t = t.Args[0]
	}
	return t
}

// treeWalkLimit is the number of nodes after which Find remembers the visited ones.
// Subterms are shared, so a plain tree walk can take exponential time.
const treeWalkLimit = 64

// Find returns the first subterm of t in preorder, t included, for which matches is true, or nil.
func (t *Term) Find(matches func(*Term) bool) *Term {
	walk := walker{matches: matches}
	return walk.visit(t)
}

type walker struct {
	matches   func(*Term) bool
	nodeCount int
	visited   map[*Term]bool
}

func (w *walker) visit(t *Term) *Term {
	if w.nodeCount++; w.nodeCount > treeWalkLimit && t.Depth > 0 {
		if w.visited[t] {
			return nil
		}
		if w.visited == nil {
			w.visited = map[*Term]bool{}
		}
		w.visited[t] = true
	}
	if w.matches(t) {
		return t
	}
	for _, arg := range t.Args {
		if found := w.visit(arg); found != nil {
			return found
		}
	}
	for _, field := range t.Fields {
		if found := w.visit(field.Value); found != nil {
			return found
		}
	}
	return nil
}

// Contains reports whether matches is true for some subterm of t.
func (t *Term) Contains(matches func(*Term) bool) bool { return t.Find(matches) != nil }

// AlwaysContains is Contains with the added condition that no union has a match in only some alternatives.
func (t *Term) AlwaysContains(matches func(*Term) bool) bool {
	matchesPartly := func(part *Term) bool {
		return part.Op == OpUnion && part.Contains(matches) &&
			slices.ContainsFunc(part.Args, func(alternative *Term) bool { return !alternative.Contains(matches) })
	}
	return t.Contains(matches) && !t.Contains(matchesPartly)
}

// Walk calls visit on the subterms of t in preorder.
func (t *Term) Walk(visit func(*Term)) {
	t.Find(func(part *Term) bool {
		visit(part)
		return false
	})
}

// Equal reports whether a and b are the same expression. It ignores flags and positions.
func Equal(a, b *Term) bool {
	var comparison comparer
	return comparison.equal(a, b)
}

// IsSameValue reports whether t and other are the same expression with the same flags, dynamic type and definition.
func (t *Term) IsSameValue(other *Term) bool {
	if t == other {
		return true
	}
	if t.Hash != other.Hash || t.Flags != other.Flags || t.Type != other.Type {
		return false
	}
	hasNoIdentity := t.Op == OpParam || t.Op == OpUnknown
	return (hasNoIdentity || t.Definition == other.Definition) && Equal(t, other)
}

type comparer struct {
	pairCount  int
	equalPairs map[[2]*Term]bool
}

func (c *comparer) equal(a, b *Term) bool {
	if a == b {
		return true
	}
	if a.Hash != b.Hash || a.Op != b.Op || a.Index != b.Index || a.Number != b.Number || a.Name != b.Name || a.Text != b.Text {
		return false
	}
	if a.Type != nil && b.Type != nil && a.Type.ID != b.Type.ID {
		return false
	}
	if c.equalPairs[[2]*Term{a, b}] {
		return true
	}
	isEqual := slices.EqualFunc(a.Args, b.Args, c.equal) &&
		slices.EqualFunc(a.Fields, b.Fields, func(x, y Field) bool { return x.Name == y.Name && c.equal(x.Value, y.Value) }) &&
		slices.EqualFunc(a.Captured, b.Captured, func(x, y Binding) bool { return slices.EqualFunc(x.Args, y.Args, c.equal) })
	if c.pairCount++; isEqual && c.pairCount > treeWalkLimit {
		if c.equalPairs == nil {
			c.equalPairs = map[[2]*Term]bool{}
		}
		c.equalPairs[[2]*Term{a, b}] = true
	}
	return isEqual
}

// Set is a set of terms under Equal. The zero value is empty.
type Set struct {
	byHash map[uint64][]*Term
}

// Intern returns the member that is equal to t, after adding t if there is none.
// The result can serve as a map key.
func (s *Set) Intern(t *Term) *Term {
	for _, member := range s.byHash[t.Hash] {
		if Equal(member, t) {
			return member
		}
	}
	if s.byHash == nil {
		s.byHash = map[uint64][]*Term{}
	}
	s.byHash[t.Hash] = append(s.byHash[t.Hash], t)
	return t
}
