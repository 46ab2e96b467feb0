package entrypoint_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/entrypoint"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/analysis/summary"
)

const header = `
import "net/http"
func send() { http.Get("https://example.com") }
`

func analyze(t *testing.T, packageName, text string) (*entrypoint.Analyzer, *source.Package) {
	t.Helper()
	code := stagetest.Analyze(t, "package "+packageName+header+text).Code
	return code.EntryPoints, code.Source
}

// listMatching lists the SSA names of the functions of pkg for which matches is true, without the package initializer.
func listMatching(pkg *source.Package, matches func(*source.FuncInfo) bool) (names []string) {
	for _, fn := range pkg.Functions[1:] {
		if matches(fn) {
			names = append(names, fn.SSA.Name())
		}
	}
	return names
}

func TestRunsAtStartup(t *testing.T) {
	_, pkg := analyze(t, "main", `
var stored = func() { send() }
func main() {
	configure()
	shared()
	ping(3)
	http.HandleFunc("/", handle)
	for {
		poll()
	}
}
func configure() { func() { load() }() }
func load() {}
func shared() {}
func poll() {}
func unused() {}
func ping(n int) { if n > 0 { pong(n) } }
func pong(n int) { ping(n - 1) }
func handle(http.ResponseWriter, *http.Request) { shared() }`)

	assert.ElementsMatch(t, []string{"main", "configure", "configure$1", "load"},
		listMatching(pkg, func(fn *source.FuncInfo) bool { return fn.Ref.RunsAtStartup }))
}

func TestExportedFunctionOfALibraryIsNoStartupCode(t *testing.T) {
	_, pkg := analyze(t, "p", "func init() { Exported(); private() }\nfunc Exported() {}\nfunc private() {}")

	names := listMatching(pkg, func(fn *source.FuncInfo) bool { return fn.Ref.RunsAtStartup })

	assert.Contains(t, names, "private")
	assert.NotContains(t, names, "Exported")
}

func TestIsOneShot(t *testing.T) {
	for name, test := range map[string]struct {
		packageName, text string
		expected          bool
	}{
		"single call":    {"main", "func main() { send() }", true},
		"counted loop":   {"main", "func main() { for range 3 { send() } }", true},
		"closed channel": {"main", "func main() { c := make(chan int); close(c); for range c { send() } }", true},
		"open channel":   {"main", "var c chan int\nfunc main() { for range c { send() } }", false},
		"endless loop":   {"main", "func main() { for { send() } }", false},
		"server":         {"main", `func main() { http.ListenAndServe(":80", nil) }`, false},
		"handler":        {"main", "func main() {}\nfunc handle(http.ResponseWriter, *http.Request) {}", false},
		"library":        {"p", "func Run() { send() }", false},
	} {
		t.Run(name, func(t *testing.T) {
			analyzer, _ := analyze(t, test.packageName, test.text)
			assert.Equal(t, test.expected, analyzer.IsOneShot)
			assert.Equal(t, name == "handler", analyzer.HasHandlers)
		})
	}
}

func TestIsEntryPoint(t *testing.T) {
	analyzer, pkg := analyze(t, "p", `
type inner struct{}
func (*inner) Wrapped() { send() }
type returned struct{}
func (*returned) Returned() { send() }
type uncalled struct{}
func (*uncalled) Uncalled() { send() }
type Sender interface{ Returned() }
func New() Sender { return &returned{} }
func Run() { new(inner).Wrapped(); new(returned).Returned() }
func handle(w http.ResponseWriter, r *http.Request) { respond(w) }
func respond(http.ResponseWriter) {}

//reslint:client
type Client struct{}
func (Client) LowLevel() { send() }`)

	assert.ElementsMatch(t, []string{"New", "Run", "Returned", "Uncalled", "handle"}, listMatching(pkg, analyzer.IsEntryPoint))
}

func TestListRoutes(t *testing.T) {
	const handlers = `
func serve(http.ResponseWriter, *http.Request) { send() }
func Register(mux *http.ServeMux, prefix string) {
`
	for name, test := range map[string]struct {
		registration string
		path         string
		isHealth     bool
	}{
		"unregistered":       {``, "", false},
		"ordinary path":      {`mux.HandleFunc("/orders", serve)`, "/orders", false},
		"method and path":    {`mux.HandleFunc("GET /readyz", serve)`, "GET /readyz", true},
		"variable prefix":    {`mux.Handle(prefix+"/healthz", http.HandlerFunc(serve))`, "/healthz", true},
		"health path first":  {`mux.HandleFunc("/healthz", serve); mux.HandleFunc("/orders", serve)`, "/healthz", true},
		"health path second": {`mux.HandleFunc("/orders", serve); mux.HandleFunc("/healthz", serve)`, "/healthz", true},
		"map entry":          {`_ = map[string]http.HandlerFunc{"/livez": serve}`, "/livez", true},
		"table entry":        {`_ = []struct{ path string; handler http.HandlerFunc }{{"/livez", serve}}`, "/livez", true},
		"mounted router":     {`sub := http.NewServeMux(); sub.HandleFunc("/", serve); mux.Handle("/health/", sub)`, "/health/", true},
	} {
		t.Run(name, func(t *testing.T) {
			analyzer, _ := analyze(t, "p", handlers+test.registration+"}")
			routes := analyzer.ListRoutes()
			if assert.Len(t, routes, 1) {
				assert.Equal(t, "serve", routes[0].Name)
				assert.Equal(t, test.path, routes[0].Path)
				assert.Equal(t, test.isHealth, routes[0].IsHealth)
				assert.True(t, routes[0].Has(summary.OutboundCall))
			}
		})
	}
}

func TestPathTakesPrecedenceOverHealthName(t *testing.T) {
	_, pkg := analyze(t, "p", `
func handleHealth(http.ResponseWriter, *http.Request) {}
func getReadiness(http.ResponseWriter, *http.Request) {}
type HealthChecker struct{}
func (HealthChecker) ServeHTTP(http.ResponseWriter, *http.Request) {}
func Register(mux *http.ServeMux) { mux.HandleFunc("/reports", getReadiness) }`)

	assert.ElementsMatch(t, []string{"handleHealth", "ServeHTTP"}, listMatching(pkg, func(fn *source.FuncInfo) bool { return fn.Summary.ServesHealth }))
}

func TestHealthBranchHasOnlyItsOwnCalls(t *testing.T) {
	analyzer, _ := analyze(t, "p", `
func Serve(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/healthz", "/readyz":
		http.Get("https://example.com/a")
		http.Get("https://example.com/b")
	case "/livez", "/orders":
		http.Get("https://example.com/c")
	}
}`)

	var descriptions []string
	for _, route := range analyzer.ListRoutes() {
		descriptions = append(descriptions, fmt.Sprintf("%s health=%t branch=%t calls=%d", route.Name, route.IsHealth, route.IsBranch, len(route.Effects)))
	}

	assert.Equal(t, []string{"Serve health=false branch=false calls=3", "/healthz health=true branch=true calls=2"}, descriptions)
}
