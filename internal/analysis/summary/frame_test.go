package summary_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

func TestNewFramesUsesRecommendedOrder(t *testing.T) {
	frames := summary.NewFrames(catalog.Protections, term.Unknown)
	assert.Equal(t, "retry > breaker > bulkhead > timeout", frames.String())
	assert.Equal(t, 2, frames.IndexPolicy(catalog.Bulkhead|catalog.Timeout))
	assert.Equal(t, -1, frames.IndexContext(summary.Detached))
}

func TestPrependKeepsEveryKindPastItsBound(t *testing.T) {
	retries := slices.Repeat(summary.NewFrames(catalog.Retry, term.Unknown), 40)
	inner := summary.Frames{{Context: summary.Detached}, {Policy: catalog.Timeout}}
	assert.Equal(t, "retry > retry > goroutine > timeout", inner.Prepend(retries...).String())
}

func TestListActiveDropsPoliciesOutsideGoroutine(t *testing.T) {
	spawner, caller := &ref.Site{Func: &ref.Func{}}, &ref.Site{Func: &ref.Func{}}
	newFrames := func(permit *ref.Site) summary.Frames {
		return summary.Frames{
			{Context: summary.Task},
			{Policy: catalog.Retry, Site: spawner},
			{Policy: catalog.Bulkhead, Site: permit},
			{Context: summary.Detached, Site: spawner},
			{Policy: catalog.Timeout},
		}
	}
	assert.Equal(t, "task > goroutine > timeout", newFrames(caller).ListActive().String())
	assert.Equal(t, "task > bulkhead > goroutine > timeout", newFrames(spawner).ListActive().String())
}

func TestWrapLeavesOriginalEffectsUnchanged(t *testing.T) {
	original := summary.NewOutboundEffects(term.NewUninterpretedCall("net/http.Get", []*term.Term{newParam("f", 0)}, nil), nil)
	wrapped := original.Wrap(summary.PolicyFrame{Policy: catalog.Breaker}).Wrap(summary.PolicyFrame{Policy: catalog.Retry})
	assert.Equal(t, "sends http.Get($0)", original.Effects[0].String())
	assert.Equal(t, "sends http.Get($0) under retry > breaker", wrapped.Effects[0].String())
	assert.True(t, wrapped.Has(summary.OutboundCall))
	assert.False(t, wrapped.Has(summary.IndirectCall))
}

func TestSummaryPrintsItsParts(t *testing.T) {
	function := &summary.Func{
		Results:        []*term.Term{newParam("f", 0)},
		ModifiedParams: []summary.ModifiedParam{{Index: 1, Value: term.NewNumber(2)}},
		Sinks:          []summary.Sink{{Name: "Timeout", Policy: catalog.Breaker, Value: newParam("f", 2)}},
	}
	assert.Equal(t, "returns $0; sets $1 to 2; sets Timeout of a breaker to $2", function.String())
	assert.Equal(t, "Pure", (&summary.Func{EffectSet: catalog.Pure}).String())
}
