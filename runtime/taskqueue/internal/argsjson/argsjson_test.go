package argsjson_test

import (
	"database/sql"
	"encoding/json"
	"math"
	"math/big"
	"math/rand"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"testing/quick"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/reslint/reslint/runtime/taskqueue/internal/argsjson"
)

func tryEncode[T any](args T) error {
	_, err := argsjson.Encode(args)
	return err
}

func tryDecode[T any](encoded string, ignoredPaths ...string) error {
	_, err := argsjson.Decode[T]([]byte(encoded), ignoredPaths)
	return err
}

type (
	currency string
	ratio    float32

	baseFields  struct{ ID int }
	otherFields struct{ ID int }

	// maskedToken hides its value from logs, and so from the queue too.
	maskedToken string

	// money has unexported fields and its own JSON form.
	money struct{ text string }

	// entity compares equal by ID alone.
	entity struct {
		ID   int
		note string
	}

	// refund reads the member that an earlier release wrote.
	refund struct {
		AmountCents int `json:"amount_cents"`
	}
)

func (maskedToken) MarshalJSON() ([]byte, error) { return []byte(`"***"`), nil }

func (m money) MarshalText() ([]byte, error) { return []byte(m.text), nil }

func (m *money) UnmarshalText(text []byte) error {
	m.text = string(text)
	return nil
}

func (e entity) Equal(other entity) bool { return e.ID == other.ID }

func (r *refund) UnmarshalJSON(encoded []byte) error {
	var members map[string]int
	err := json.Unmarshal(encoded, &members)
	r.AmountCents = members["amount"] + members["amount_cents"]
	return err
}

func TestEncodeAcceptsValuesThatRoundTrip(t *testing.T) {
	message := timestamppb.Now()
	_, err := proto.Marshal(message)
	require.NoError(t, err)
	now := time.Now()
	for name, err := range map[string]error{
		"int64 limits":     tryEncode([]int64{math.MinInt64, math.MaxInt64}),
		"floats":           tryEncode([]float64{0.1, 1e300, 5e-324, 1 << 60, math.Copysign(0, -1)}),
		"named float32":    tryEncode(ratio(0.1)),
		"bytes":            tryEncode([]byte{0, 0xff}),
		"literal escape":   tryEncode(`C:\u0000`),
		"times":            tryEncode([]time.Time{{}, now, now.In(time.FixedZone("", 3600))}),
		"time keys":        tryEncode(map[time.Time]int{now: 1, now.Add(1): 2}),
		"integer keys":     tryEncode(map[int]bool{1: true}),
		"big.Int":          tryEncode(new(big.Int).Lsh(big.NewInt(1), 200)),
		"net.IP":           tryEncode(net.IPv4(127, 0, 0, 1).To4()),
		"netip.Addr":       tryEncode(netip.MustParseAddr("::1")),
		"nullable types":   tryEncode(struct{ A, B pgtype.Text }{A: pgtype.Text{String: "a", Valid: true}}),
		"sql.NullTime":     tryEncode(sql.NullTime{Time: now, Valid: true}),
		"own JSON form":    tryEncode(map[string]money{"price": {"1.50 EUR"}}),
		"raw JSON":         tryEncode([]json.RawMessage{nil, []byte(`{ "id": 1234567890123456789, "a": "<" }`)}),
		"json.Number":      tryEncode([]json.Number{"", "1234567890123456789.5"}),
		"protobuf message": tryEncode(message),
		"nil pointer":      tryEncode((*entity)(nil)),
		"zero unexported":  tryEncode(entity{ID: 1}),
		"embedded struct":  tryEncode(struct{ baseFields }{baseFields{1}}),
		"generic values": tryEncode(map[string]any{
			"int": 1, "float32": float32(0.1), "named": currency("EUR"), "nil": nil, "pointer": new(7), "nil slice": []int(nil),
			"slice": []string{"a"}, "array": [1]int{1}, "map": map[currency]int{"EUR": 1}, "number": json.Number("1e3"),
		}),
		"tagged fields": tryEncode(struct {
			Empty   []int   `json:",omitempty"`
			Quoted  int64   `json:",string"`
			Ratio   float64 `json:",string"`
			Skipped string  `json:"-"`
		}{[]int{}, math.MaxInt64, 0.5, "not stored"}),
	} {
		assert.NoError(t, err, name)
	}
}

func TestEncodeRejectsValuesThatWouldChange(t *testing.T) {
	type item struct{ sku string }
	for expected, err := range map[string]error{
		"args.Items[0].sku is unexported":        tryEncode(struct{ Items []item }{[]item{{"secret"}}}),
		"args.note is unexported":                tryEncode(&entity{1, "secret"}),
		"args.User.username is unexported":       tryEncode(url.URL{User: url.User("secret")}),
		`the number at "id" would be rounded`:    tryEncode(map[string]any{"id": int64(1234567890123456789)}),
		`args["at"] has type time.Time`:          tryEncode(map[string]any{"at": time.Now()}),
		"args[0] has type []uint8":               tryEncode([]any{[]byte("secret")}),
		"args has type argsjson_test.baseFields": tryEncode[any](baseFields{1}),
		"keys would be decoded as strings":       tryEncode[any](map[int]int{1: 1}),
		"args is not valid UTF-8":                tryEncode("secret\xff"),
		"args has a key that":                    tryEncode(map[string]int{"\xff": 1}),
		`"0" contains U+0000`:                    tryEncode([]string{"secret\x00"}),
		"duplicate object member name":           tryEncode(json.RawMessage(`{"a": 1, "a": 2}`)),
		"args.Token would have another value":    tryEncode(struct{ Token maskedToken }{"secret"}),
		`"Cause" does not fit error`:             tryEncode(struct{ Cause error }{net.ErrClosed}),
		"unsupported value":                      tryEncode(math.NaN()),
		"over the limit":                         tryEncode(strings.Repeat("x", argsjson.MaxBytes)),
		"args.baseFields.ID would have another": tryEncode(struct {
			baseFields
			otherFields
		}{baseFields{1}, otherFields{2}}),
		"args.Note would have another value": tryEncode(struct {
			time.Time
			Note string
		}{time.Now(), "secret"}),
	} {
		if assert.ErrorContains(t, err, expected) {
			assert.NotContains(t, err.Error(), "secret")
		}
	}
}

func TestDecodeRejectsWhatTheTypeCannotRepresent(t *testing.T) {
	for expected, err := range map[string]error{
		`unknown field "amount"`:                 tryDecode[struct{ AmountCents int }](`{"amount": 1}`),
		`unknown field "sku"`:                    tryDecode[[]baseFields](`[{"sku": "secret"}]`),
		`unknown field "other"`:                  tryDecode[baseFields](`{"removed": 1, "other": 1}`, "removed"),
		`"ID" does not fit int`:                  tryDecode[baseFields](`{"ID": "secret"}`),
		`null at "ID" would become the zero int`: tryDecode[baseFields](`{"ID": null}`),
		"the zero argsjson_test.baseFields":      tryDecode[baseFields](`null`),
		"does not fit int8":                      tryDecode[int8](`300`),
		"would be rounded as a float64":          tryDecode[float64](`1234567890123456789`),
		"would be rounded as a float32":          tryDecode[ratio](`16777217`),
		`number at "a.0.id" would be rounded`:    tryDecode[map[string]any](`{"a": [{"id": 1234567890123456789}]}`),
		"does not fit [2]int":                    tryDecode[[2]int](`[1, 2, 3]`),
		"duplicate object member name":           tryDecode[baseFields](`{"ID": 1, "id": 2}`),
	} {
		if assert.ErrorContains(t, err, expected) {
			assert.NotContains(t, err.Error(), "secret")
		}
	}
}

func TestDecodeAcceptsCompatibleChanges(t *testing.T) {
	type line struct{ Count int64 }
	type order struct {
		Lines   []line
		ByStore map[string]line
		Added   string
	}
	stored := `{"coupon": "x", "a.b": 1, "Lines": [{"Count": 1234567890123456789, "note": "x"}], "ByStore": {"a": {"Count": 2, "note": "x"}}}`
	decoded, err := argsjson.Decode[order]([]byte(stored), []string{"coupon", "a.b", "Lines.note", "ByStore.*.note"})
	require.NoError(t, err)
	assert.Equal(t, order{Lines: []line{{1234567890123456789}}, ByStore: map[string]line{"a": {2}}}, decoded)

	migrated, err := argsjson.Decode[refund]([]byte(`{"amount": 5000}`), nil)
	require.NoError(t, err)
	assert.Equal(t, refund{5000}, migrated)

	// jsonb rewrites 1e21 without its exponent.
	generic, err := argsjson.Decode[any]([]byte(`[1000000000000000000000, 1.50, null]`), nil)
	require.NoError(t, err)
	assert.Equal(t, []any{1e21, 1.5, nil}, generic)
}

func TestRandomArgumentsRoundTripInTheFormOfEncodingJSON(t *testing.T) {
	type arguments struct {
		Signed   int64
		Unsigned uint64
		Float    float64
		Ratio    ratio
		Bytes    []byte
		Nested   map[int16][]*baseFields
		Array    [2]bool
	}
	require.NoError(t, quick.Check(func(args arguments) bool {
		encoded, encodeErr := argsjson.Encode(args)
		expected, marshalErr := json.Marshal(args)
		decoded, decodeErr := argsjson.Decode[arguments](encoded, nil)
		return assert.NoError(t, encodeErr) && assert.NoError(t, marshalErr) && assert.NoError(t, decodeErr) &&
			assert.Equal(t, expected, encoded) && assert.Equal(t, args, decoded)
	}, &quick.Config{Rand: rand.New(rand.NewSource(1))}))
}
