package rule

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/analysis/policy"
)

// Extent says how severe a finding is, so that a baseline notices when it gets worse. Baselines store it, so
// the names in it are part of their format.
type Extent struct {
	// Measures holds the constant quantities, of which a higher value is worse.
	Measures map[string]float64 `json:"measures,omitempty"`
	// Defects lists the parts of the finding that can be fixed separately, such as "no breaker".
	Defects []string `json:"defects,omitempty"`
	// Operations names the functions that have the defect through the reported code.
	Operations []string `json:"operations,omitempty"`
}

// WithExtent returns a pass whose findings have extent.
func (p *Pass) WithExtent(extent *Extent) *Pass {
	derived := *p
	derived.extent = extent
	return &derived
}

// AddMeasure records a count, if it is constant or unlimited, and returns e.
func (e *Extent) AddMeasure(name string, quantity policy.Quantity) *Extent {
	switch {
	case quantity.IsUnlimited():
		e.Defects = append(e.Defects, "unlimited "+name)
	case quantity.IsConstant() && quantity.Value <= math.MaxFloat64: // JSON has neither infinity nor NaN
		if e.Measures == nil {
			e.Measures = map[string]float64{}
		}
		e.Measures[name] = max(e.Measures[name], quantity.Value)
	}
	return e
}

// AddDuration is AddMeasure for a duration, which it records in seconds.
func (e *Extent) AddDuration(name string, duration policy.Quantity) *Extent {
	duration.Value /= float64(time.Second)
	return e.AddMeasure(name+" in seconds", duration)
}

// mergeExtents returns the worst case of a and b, with sorted lists. Either may be nil.
func mergeExtents(a, b *Extent) *Extent {
	if a == nil && b == nil {
		return nil
	}
	merged := new(Extent)
	for _, part := range []*Extent{a, b} {
		if part == nil {
			continue
		}
		for name, value := range part.Measures {
			merged.AddMeasure(name, policy.NewConstant(value))
		}
		merged.Defects, merged.Operations = append(merged.Defects, part.Defects...), append(merged.Operations, part.Operations...)
	}
	slices.Sort(merged.Defects)
	slices.Sort(merged.Operations)
	merged.Defects, merged.Operations = slices.Compact(merged.Defects), slices.Compact(merged.Operations)
	return merged
}

// DescribeRegression says how e is worse than accepted. It returns "" if it is not, or if either is nil.
func (e *Extent) DescribeRegression(accepted *Extent) string {
	if e == nil || accepted == nil {
		return ""
	}
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(e.Measures)) {
		if old, isComparable := accepted.Measures[name]; isComparable && e.Measures[name] > old {
			changes = append(changes, fmt.Sprintf("%s rose from %s to %s", name, formatNumber(old), formatNumber(e.Measures[name])))
		}
	}
	if added := subtractNames(e.Defects, accepted.Defects); len(added) > 0 {
		changes = append(changes, "now "+JoinWords(added, "and"))
	}
	// An equal count means that operations were only renamed.
	if len(e.Operations) > len(accepted.Operations) {
		changes = append(changes, "now also reached from "+JoinWords(subtractNames(e.Operations, accepted.Operations), "and"))
	}
	return strings.Join(changes, "; ")
}

func subtractNames(names, removed []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(removed, name) })
}

func formatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
