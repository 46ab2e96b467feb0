package callpath

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Operation is an entry point of a package that reaches an outbound call, with the defects of its path
// before linking.
type Operation struct {
	Name string
	// Missing holds the policies that the path lacks if its system is external.
	Missing       catalog.PolicyKind
	HasNoDeadline bool
	// HelperID is the ID of the function, if its callers choose the request's target, and "" otherwise.
	HelperID string
}

// ImportedCall is an operation that makes its outbound call through a function of another package.
type ImportedCall struct {
	CalleeID  string
	Operation Operation
}

// DescribeOperation describes path, which leads to the outbound call effect.
func (d *Describer) DescribeOperation(path *Path, effect *summary.Effect) Operation {
	operation := Operation{Name: path.Entry.FindOutermost().String(), Missing: path.findMissing(ref.System{}), HasNoDeadline: path.HasNoDeadline}
	if d.hasCallersTarget(path.Entry, effect) {
		operation.HelperID = path.Entry.ID
	}
	return operation
}

// hasCallersTarget reports whether the URL of effect comes from an argument of entry, with no constant path.
func (d *Describer) hasCallersTarget(entry *ref.Func, effect *summary.Effect) bool {
	isArgument := func(t *term.Term) bool { return t.Op == term.OpParam && (t.Index > 0 || !entry.HasReceiver) }
	isPathSegment := func(t *term.Term) bool { return t.Op == term.OpText && pathSegment.MatchString(t.Text) }
	sent := d.requests.GetRequest(effect.Call)
	target := cmp.Or(sent.URL, sent.Unresolved)
	return target != nil && target.Contains(isArgument) && !target.Contains(isPathSegment)
}

// pathSegment matches a named element of a URL's path, and neither a host nor a format verb.
var pathSegment = regexp.MustCompile(`(^|[^/])/[A-Za-z]`)

// AddOperation adds operation to the call, unless it is there.
func (c *Call) AddOperation(operation Operation) {
	if !slices.Contains(c.Operations, operation) {
		c.Operations = append(c.Operations, operation)
	}
}

// ListOperations returns the names of the operations that satisfy hasDefect.
func (c *Call) ListOperations(hasDefect func(Operation) bool) (names []string) {
	for _, operation := range c.Operations {
		if hasDefect(operation) {
			names = append(names, operation.Name)
		}
	}
	return names
}
