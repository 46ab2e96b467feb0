package ref_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/ref"
)

func TestFuncString(t *testing.T) {
	register := &ref.Func{Name: "Register", Receiver: "Server"}
	handler := &ref.Func{Name: "Get", IsHandler: true, InHandler: true}
	for expected, fn := range map[string]*ref.Func{
		"Charge":                         {Name: "Charge"},
		"Server.Register":                register,
		"the handler in Server.Register": {Name: "Register", Receiver: "Server", Parent: register, IsHandler: true, InHandler: true},
		"Get":                            {Name: "Get", Parent: handler, InHandler: true},
	} {
		assert.Equal(t, expected, fn.String())
	}
}

func TestFuncNesting(t *testing.T) {
	outer := &ref.Func{}
	middle := &ref.Func{Parent: outer}
	inner := &ref.Func{Parent: middle}
	var missing *ref.Func

	assert.Same(t, outer, inner.FindOutermost())
	assert.Same(t, outer, outer.FindOutermost())
	assert.True(t, outer.Encloses(inner))
	assert.True(t, inner.Encloses(inner))
	assert.False(t, inner.Encloses(outer))
	assert.False(t, new(ref.Func).Encloses(inner), "references are compared by pointer")
	assert.False(t, outer.Encloses(missing))
	assert.False(t, missing.Encloses(outer))
}

func TestSiteContains(t *testing.T) {
	fn := &ref.Func{}
	loop := &ref.Site{Func: fn, Block: 1, LoopBlocks: []int{1, 2, 4}}
	instruction := &ref.Site{Func: fn, Block: 4}
	var missing *ref.Site

	assert.True(t, loop.IsLoop())
	assert.False(t, instruction.IsLoop())
	assert.False(t, missing.IsLoop())

	assert.True(t, loop.Contains(instruction))
	assert.False(t, loop.Contains(&ref.Site{Func: fn, Block: 3}), "block outside the loop")
	assert.False(t, loop.Contains(&ref.Site{Func: &ref.Func{}, Block: 4}), "same block index in another function")
	assert.False(t, loop.Contains(missing))
	assert.False(t, instruction.Contains(instruction))
	assert.False(t, missing.Contains(instruction))
}
