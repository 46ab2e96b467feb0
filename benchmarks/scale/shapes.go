//go:build unix

package main

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/reslint/reslint/benchmarks/internal/measure"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"add": func(a, b int) int { return a + b },
	"div": func(a, b int) int { return a / b },
	"mod": func(a, b int) int { return a % b },
}).ParseFS(templateFiles, "templates/*"))

// shape is a kind of generated module. Its sizes are in its own unit.
type shape struct {
	name, unit string
	sizes      [2]int
	write      func(g *generator, size int) error
}

var shapes = []shape{
	{"adapters", "lines", [2]int{100_000, 1_000_000}, writeAdapters},
	{"chain", "calls deep", [2]int{2_000, 20_000}, onePackage("chain.tmpl")},
	// A longer cycle would time go/types, whose ordering of initialization is worse than quadratic on one.
	{"recursion", "functions in a cycle", [2]int{200, 2_000}, onePackage("recursion.tmpl")},
	{"diamonds", "levels of wrappers", [2]int{200, 2_000}, onePackage("diamonds.tmpl")},
	{"function", "lines in one function", [2]int{2_000, 20_000}, onePackage("function.tmpl")},
}

// generator writes one module and counts its lines.
type generator struct {
	dir   string
	lines int
}

func generate(dir string, s shape, size int) (*generator, error) {
	g := &generator{dir: dir}
	if err := g.render("go.mod", "go.mod.tmpl", nil); err != nil {
		return nil, err
	}
	if err := g.render("internal/platform/guard/guard.go", "guard.tmpl", nil); err != nil {
		return nil, err
	}
	if err := s.write(g, size); err != nil {
		return nil, err
	}
	_, err := measure.Go(dir, "mod", "tidy")
	return g, err
}

func (g *generator) render(path, name string, data any) error {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name, data); err != nil {
		return err
	}
	g.lines += strings.Count(text.String(), "\n")
	path = filepath.Join(g.dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text.String()), 0o666)
}

func onePackage(name string) func(*generator, int) error {
	return func(g *generator, size int) error { return g.render("internal/adapters/remote/remote.go", name, size) }
}

// writeAdapters writes services of ten systems each, until there are enough lines. A system has
// a domain package, an HTTP adapter, a repository and handlers; one in ten breaks some rules.
func writeAdapters(g *generator, lines int) error {
	for service := 0; g.lines < lines; service++ {
		var systems []int
		for system := service * 10; system < service*10+10; system++ {
			systems = append(systems, system)
			for name, path := range map[string]string{
				"domain.tmpl":     "internal/domain/sys%d/service.go",
				"adapter.tmpl":    "internal/adapters/sys%dhttp/adapter.go",
				"repository.tmpl": "internal/repository/sys%ddb/repository.go",
				"handlers.tmpl":   "internal/api/sys%dapi/handlers.go",
			} {
				if err := g.render(fmt.Sprintf(path, system), name, system); err != nil {
					return err
				}
			}
		}
		if err := g.render(fmt.Sprintf("cmd/service%d/main.go", service), "main.tmpl", systems); err != nil {
			return err
		}
	}
	return nil
}
