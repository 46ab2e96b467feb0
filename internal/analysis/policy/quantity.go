package policy

import (
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// QuantityState says what is known about a Quantity.
type QuantityState uint8

// The states of a Quantity.
const (
	UnknownQuantity QuantityState = iota
	Constant
	// Configured is set, but not to a constant.
	Configured
	Unlimited
)

// Quantity is a count, or a duration in nanoseconds. Value is meaningful only for a constant.
type Quantity struct {
	State QuantityState
	Value float64
}

// NewConstant returns the constant quantity value.
func NewConstant(value float64) Quantity { return Quantity{Constant, value} }

// IsConstant reports whether q has a known value.
func (q Quantity) IsConstant() bool { return q.State == Constant }

// IsConfigured reports whether q is set, but not to a constant.
func (q Quantity) IsConfigured() bool { return q.State == Configured }

// IsUnlimited reports whether q has no limit.
func (q Quantity) IsUnlimited() bool { return q.State == Unlimited }

// IsTighterThan reports whether q is a constant, and other is a larger one or none.
func (q Quantity) IsTighterThan(other Quantity) bool {
	return q.IsConstant() && (!other.IsConstant() || q.Value < other.Value)
}

// EvaluateQuantity returns the value of t, which may be nil. A negative constant is unlimited.
func (r *Resolver) EvaluateQuantity(t *term.Term) Quantity {
	if t == nil {
		return Quantity{}
	}
	switch value, isConstant := r.terms.EvaluateNumber(t); {
	case !isConstant:
		return Quantity{State: Configured}
	case value < 0:
		return Quantity{State: Unlimited}
	default:
		return NewConstant(value)
	}
}

func (r *Resolver) evaluateOption(options *request.Options, role catalog.Role) Quantity {
	quantity := r.EvaluateQuantity(options.Values[role])
	if quantity == NewConstant(0) && options.Specs[role].Has(catalog.ZeroIsUnlimited) {
		return Quantity{State: Unlimited}
	}
	return quantity
}

// FindTightest returns the smallest positive constant among durations, or else Configured if one of them is.
func (r *Resolver) FindTightest(durations ...*term.Term) Quantity {
	var tightest Quantity
	for _, duration := range durations {
		quantity := r.EvaluateQuantity(duration)
		isTighter := quantity.Value > 0 && quantity.IsTighterThan(tightest)
		if isTighter || quantity.IsConfigured() && !tightest.IsConstant() {
			tightest = quantity
		}
	}
	return tightest
}
