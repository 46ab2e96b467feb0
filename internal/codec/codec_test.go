package codec_test

import (
	"go/token"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/codec"
)

type embedded struct{ Promoted int8 }

type node struct {
	embedded
	Name     string
	Number   float64
	Hash     uint64
	Flags    [2]bool
	Pos, End token.Pos
	Next     *node
	Children []*node
	ByName   map[string]*node
	ByNode   map[*node]int
	Any      any
	memo     int
}

func newGraph() *node {
	shared := &node{Name: "shared", Number: math.Inf(1), Hash: math.MaxUint64, Children: []*node{}}
	root := &node{embedded: embedded{-3}, Flags: [2]bool{false, true}, Pos: 7, ByName: map[string]*node{}, ByNode: map[*node]int{}}
	root.Next, root.Children = root, []*node{shared, nil, shared}
	for i := range 20 {
		root.ByName[strconv.Itoa(i)] = shared
	}
	return root
}

func roundTrip(t *testing.T, value *node, positionOffset int) *node {
	t.Helper()
	data, err := codec.Encode(value)
	require.NoError(t, err)
	decoded, err := codec.Decode[node](data, positionOffset)
	require.NoError(t, err)
	return decoded
}

func TestRoundTripPreservesValuesAndPointerIdentity(t *testing.T) {
	decoded := roundTrip(t, newGraph(), 0)

	assert.Equal(t, newGraph(), decoded)
	assert.Same(t, decoded, decoded.Next)
	assert.Same(t, decoded.Children[0], decoded.Children[2])
	assert.Same(t, decoded.Children[0], decoded.ByName["3"])
}

func TestRoundTripPreservesPointerKeys(t *testing.T) {
	key := &node{Name: "key"}
	decoded := roundTrip(t, &node{Next: key, ByNode: map[*node]int{key: 1, {Name: "other"}: 2}}, 0)

	assert.Equal(t, 1, decoded.ByNode[decoded.Next])
}

func TestDecodeShiftsOnlyValidPositions(t *testing.T) {
	assert.Equal(t, &node{Pos: 107, Hash: 7}, roundTrip(t, &node{Pos: 7, Hash: 7}, 100))
}

func TestEncodeSkipsUnexportedFields(t *testing.T) {
	assert.Equal(t, &node{}, roundTrip(t, &node{memo: 1}, 0))
}

func TestEncodeIsDeterministicAndInternsStrings(t *testing.T) {
	first, err := codec.Encode(newGraph())
	require.NoError(t, err)
	second, err := codec.Encode(newGraph())
	require.NoError(t, err)
	assert.Equal(t, first, second)

	data, err := codec.Encode(&[]string{"repeated", "repeated"})
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(string(data), "repeated"))
}

func TestEncodeRejectsInterfaceValue(t *testing.T) {
	_, err := codec.Encode(&node{Any: 1})
	assert.ErrorContains(t, err, "cannot encode a value of type interface {}")
}

func TestDecodeRejectsTruncatedAndTrailingData(t *testing.T) {
	data, err := codec.Encode(newGraph())
	require.NoError(t, err)
	for length := range data {
		_, err := codec.Decode[node](data[:length:length], 0)
		require.Error(t, err, "length %d", length)
	}
	_, err = codec.Decode[node](append(data, 0), 0)
	assert.ErrorContains(t, err, "1 trailing bytes")
}
