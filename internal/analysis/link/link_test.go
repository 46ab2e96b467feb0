package link_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/link"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/codec"
)

const portSource = `package port

import "net/http"

type Port interface{ Send() error }

type Adapter struct{ Client *http.Client }

func (a *Adapter) Send() error {
	_, err := a.Client.Get("https://a.example.com")
	return err
}

type Decorator struct{ Next Port }

func Wrap(next Port) Port { return &Decorator{next} }

func (d *Decorator) Send() error { return d.Next.Send() }

func Serve(p Port) {
	http.HandleFunc("GET /send", func(http.ResponseWriter, *http.Request) { _ = p.Send() })
	_ = http.ListenAndServe(":80", nil)
}
`

// lowerModule returns the wiring of the port package, and of a main package with each of mains as its declarations.
func lowerModule(t testing.TB, mains ...string) []*wiring.Package {
	t.Helper()
	module := stagetest.NewModule()
	lowered, _ := module.Analyze(t, "port", portSource).Code.Lower()
	packages := []*wiring.Package{lowered}
	for i, declarations := range mains {
		text := fmt.Sprintf("package main\nimport (\"net/http\"; %q)\nvar _ http.Client\n%s", stagetest.ModulePath+"/port", declarations)
		lowered, _ = module.Analyze(t, fmt.Sprintf("cmd%03d", i), text).Code.Lower()
		packages = append(packages, lowered)
	}
	return packages
}

const (
	serverSource  = `func main() { port.Serve(port.Wrap(&port.Adapter{Client: &http.Client{Timeout: 2e9}})) }`
	oneShotSource = `func main() { _ = port.Wrap(&port.Adapter{Client: &http.Client{}}).Send() }`
)

func TestLinkDescribesEachBinaryByItself(t *testing.T) {
	result := link.Link(lowerModule(t, serverSource, oneShotSource))
	require.Len(t, result.Binaries, 2)
	server, oneShot := result.Binaries[0], result.Binaries[1]

	assert.True(t, server.IsLongRunning)
	require.Len(t, server.Calls, 1)
	path := server.Calls[0].Paths[0]
	assert.InDelta(t, 2e9, path.Timeout.Value, 0)
	assert.False(t, path.IsExempt)
	assert.NotEmpty(t, path.Wiring)
	require.Len(t, server.EntryPoints, 1)
	assert.Equal(t, callpath.RouteEntry, server.EntryPoints[0].Kind)
	assert.Equal(t, "GET /send", server.EntryPoints[0].Path)

	assert.False(t, oneShot.IsLongRunning)
	require.Len(t, oneShot.Calls, 1)
	assert.True(t, oneShot.Calls[0].Paths[0].IsExempt)
	assert.True(t, oneShot.Calls[0].Paths[0].HasNoDeadline)
	assert.Equal(t, []link.Usage{link.InOneShot, link.InOneShot | link.SendsAtStartup}, slices.Compact(slices.Sorted(maps.Values(oneShot.Funcs))))
}

func TestLinkListsAnUntracedReceiverAsUnchecked(t *testing.T) {
	result := link.Link(lowerModule(t, `
var registry any
func main() {
	_ = port.Wrap(&port.Adapter{}).(*port.Decorator)
	port.Serve(registry.(port.Port))
}`))
	require.Len(t, result.Binaries[0].Unchecked, 1)
	assert.Equal(t, "its receiver could not be traced", result.Binaries[0].Unchecked[0].Reason)
}

func TestLinkIsDeterministic(t *testing.T) {
	packages := lowerModule(t, serverSource, oneShotSource, newFanOutSource(20))
	expected, err := codec.Encode(link.Link(packages))
	require.NoError(t, err)
	slices.Reverse(packages)
	actual, err := codec.Encode(link.Link(packages))
	require.NoError(t, err)
	assert.Equal(t, expected, actual)
}

func TestWiringIsUnchangedByEditsThatOnlyMoveCode(t *testing.T) {
	encode := func(declarations string) []byte {
		encoded, err := codec.Encode(lowerModule(t, declarations)[1])
		require.NoError(t, err)
		return encoded
	}
	assert.Equal(t, encode(serverSource), encode("// A comment.\n\nfunc double(x int) int { return 2 * x }\n"+serverSource))
	assert.NotEqual(t, encode(serverSource), encode(strings.Replace(serverSource, "2e9", "3e9", 1)))
}

// newChainSource returns a server whose adapter is behind depth decorators.
func newChainSource(depth int) string {
	return "func main() {\nvar p port.Port = &port.Adapter{Client: &http.Client{Timeout: 2e9}}\n" + strings.Repeat("p = port.Wrap(p)\n", depth) + "port.Serve(p)\n}"
}

// newFanOutSource returns a server that calls count implementations of the port.
func newFanOutSource(count int) string {
	var types, elements strings.Builder
	for i := range count {
		fmt.Fprintf(&types, "type T%d struct{ c *http.Client }\nfunc (t *T%[1]d) Send() error { _, err := t.c.Get(\"https://h%[1]d.example.com\"); return err }\n", i)
		fmt.Fprintf(&elements, "&T%d{&http.Client{}},\n", i)
	}
	return types.String() + "var index int\nfunc main() { port.Serve([]port.Port{\n" + elements.String() + "}[index]) }"
}

// newCallTreeSource returns a server with 2^depth call paths, each with instances of its own.
func newCallTreeSource(depth int) string {
	text := "func level0(p port.Port) { _ = p.Send() }\n"
	for i := range depth {
		text += fmt.Sprintf("func level%d(p port.Port) { level%d(port.Wrap(p)); level%[2]d(&port.Decorator{Next: p}) }\n", i+1, i)
	}
	return text + fmt.Sprintf("func main() { level%d(&port.Adapter{Client: &http.Client{}}) }", depth)
}

// newCopyChainSource returns a server whose adapter is one of 2^depth chains of conditional copies.
func newCopyChainSource(depth int) string {
	return `var flag bool
func choose(a, b *port.Adapter) *port.Adapter {
	c := new(port.Adapter)
	if flag { *c = *a } else { *c = *b }
	return c
}
func main() {
	a := &port.Adapter{Client: &http.Client{}}
` + strings.Repeat("a = choose(a, a)\n", depth) + "port.Serve(a)\n}"
}

func TestLinkLosesNoCallInLargeWiring(t *testing.T) {
	binaries := link.Link(lowerModule(t, newChainSource(300), newFanOutSource(300), newCallTreeSource(40), newCopyChainSource(60))).Binaries
	for i, expectedCount := range []int{1, 300, 1, 1} {
		require.Len(t, binaries[i].Calls, expectedCount, "binary %d", i)
	}
	assert.InDelta(t, 2e9, binaries[0].Calls[0].Paths[0].Timeout.Value, 0)
	assert.Empty(t, binaries[0].Unchecked)
	assert.Empty(t, binaries[1].Unchecked)
}

// The time per element stays the same from the smaller to the larger size if linking is linear.
func BenchmarkLink(b *testing.B) {
	for _, shape := range []struct {
		name      string
		size      int
		listMains func(size int) []string
	}{
		{"binaries", 200, func(size int) []string { return slices.Repeat([]string{newChainSource(10)}, size) }},
		{"decorators", 1000, func(size int) []string { return []string{newChainSource(size)} }},
		{"implementations", 1000, func(size int) []string { return []string{newFanOutSource(size)} }},
	} {
		for _, size := range []int{shape.size / 4, shape.size} {
			b.Run(fmt.Sprintf("%s=%d", shape.name, size), func(b *testing.B) {
				packages := lowerModule(b, shape.listMains(size)...)
				for b.Loop() {
					link.Link(packages)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/element")
			})
		}
	}
}
