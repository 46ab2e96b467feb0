package hosts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const modulePath = "github.com/reslint/reslint"

func TestInstallFromGit(t *testing.T) {
	moduleCache := strings.TrimSpace(mustRunCommand(t, ".", "go", "env", "GOMODCACHE"))
	publishModules(t)
	assertAllFindings := func(t *testing.T, dir string, argv ...string) {
		linter := driver{argv: func(*testing.T, string) []string { return argv }, findingsExitCode: 1}
		assert.Equal(t, []string{perCallBreaker, ignoredContext, unprotectedCall}, summarizeFindings(linter.lint(t, dir)))
	}

	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		t.Setenv("GOBIN", bin)
		mustRunCommand(t, bin, "go", "install", modulePath+"/cmd/reslint@latest")
		dir := newService(t)
		assertAllFindings(t, dir, filepath.Join(bin, "reslint"))

		// The executable needs no access to its repository, and the real module cache has compiled packages.
		mustRunCommand(t, dir, "env", "GIT_ALLOW_PROTOCOL=none", "GOMODCACHE="+moduleCache, filepath.Join(bin, "reslint"), "install", "gopls")
		assert.Contains(t, mustRunCommand(t, dir, filepath.Join(bin, "gopls"), "check", "rates/rates.go"), "(R-RES-GO-1)")
	})

	t.Run("go get -tool", func(t *testing.T) {
		dir := newService(t)
		mustRunCommand(t, dir, "go", "get", "-tool", modulePath+"/cmd/reslint@latest")
		assertAllFindings(t, dir, "go", "tool", "reslint", "./...")
		tool := strings.TrimSpace(mustRunCommand(t, dir, "go", "tool", "-n", "reslint"))
		assertAllFindings(t, dir, "go", "vet", "-vettool="+tool, "./...")
	})

	t.Run("another driver", func(t *testing.T) {
		checker := newProgram(t, modulePath+"/analyzers", `
			import ("golang.org/x/tools/go/analysis/multichecker"; "`+modulePath+`/analyzers")
			func main() {
				suite, err := analyzers.New(analyzers.Settings{Disable: []string{"R-RES-GO-1"}})
				if err != nil { panic(err) }
				multichecker.Main(suite...)
			}`)
		linter := driver{argv: func(*testing.T, string) []string { return []string{checker, "./..."} }, findingsExitCode: 3}
		assert.Equal(t, []string{perCallBreaker, unprotectedCall}, summarizeFindings(linter.lint(t, newService(t))))
	})

	t.Run("the runtime", func(t *testing.T) {
		program := newProgram(t, modulePath+"/runtime/resilience", `
			import ("fmt"; "`+modulePath+`/runtime/resilience")
			func main() {
				systems, err := resilience.Load[struct{ Bank resilience.Config }]()
				fmt.Println(systems.Bank.Retry.MaxAttempts, err)
			}`)
		t.Setenv("RESILIENCE__BANK__RETRY__MAX_ATTEMPTS", "2")
		assert.Equal(t, "2 <nil>\n", mustRunCommand(t, ".", program))
		assert.NotContains(t, readFile(t, filepath.Join(filepath.Dir(program), "go.mod")), "golang.org/x/tools")
	})
}

// newProgram builds a main package in a new module, after "go get" of one package.
func newProgram(t *testing.T, dependency, source string) string {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "main.go"), "package main\n"+source)
	mustRunCommand(t, dir, "go", "mod", "init", "example.com/program")
	mustRunCommand(t, dir, "go", "get", dependency+"@latest")
	mustRunCommand(t, dir, "go", "build", "-mod=mod")
	return filepath.Join(dir, "program")
}

// publishModules commits the work tree to a new repository, and makes the go command fetch
// our modules from there, into a module cache of its own that fills from the real one.
func publishModules(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("RESLINT_NO_SKIP") != "1" {
		t.Skip("install git to run this test")
	}
	repository := t.TempDir()
	env := decodeJSON[map[string]string](t, mustRunCommand(t, repositoryRoot, "go", "env", "-json", "GOMODCACHE", "GOPROXY", "GOFLAGS"))
	for name, value := range map[string]string{
		"GOPRIVATE":          "github.com/reslint",
		"GOPROXY":            toFileURI(filepath.Join(env["GOMODCACHE"], "cache/download")) + "," + env["GOPROXY"],
		"GOMODCACHE":         t.TempDir(),
		"GOFLAGS":            env["GOFLAGS"] + " -modcacherw",
		"GIT_ALLOW_PROTOCOL": "file",
		"GIT_CONFIG_GLOBAL":  filepath.Join(t.TempDir(), "gitconfig"),
	} {
		t.Setenv(name, value)
	}
	git := []string{"git", "--git-dir=" + filepath.Join(repository, ".git"), "--work-tree=" + repositoryRoot, "-c", "user.name=test", "-c", "user.email=test@example.com"}
	mustRunCommand(t, repository, "git", "config", "--global", "url."+toFileURI(repository)+".insteadOf", "https://"+modulePath)
	mustRunCommand(t, repository, "git", "init")
	mustRunCommand(t, repositoryRoot, append(git, "add", ".")...)
	mustRunCommand(t, repositoryRoot, append(git, "commit", "--message=release")...)
	require.NotContains(t, readFile(t, filepath.Join(repositoryRoot, "go.mod")), "replace", "go install refuses such a module")
}

// pre-commit runs "go install ./..." in the root of the repository.
func TestRootModuleHasOneCommand(t *testing.T) {
	commands := mustRunCommand(t, repositoryRoot, "go", "list", "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	assert.Equal(t, []string{modulePath + "/cmd/reslint"}, strings.Fields(commands))
}

func TestInstallGoplsBesideStockGopls(t *testing.T) {
	dir, bin := newService(t), filepath.Join(createTempDir(t), "my bin")
	stockPath, installedPath := filepath.Join(bin, "gopls"), filepath.Join(bin, "reslint-gopls")
	writeFile(t, stockPath, "stock")
	mustRunCommand(t, dir, "go", "work", "init", ".")

	r := runCommand(t, dir, "env", "GOBIN="+bin, "GOWORK="+filepath.Join(dir, "go.work"), "GOFLAGS=-mod=vendor", buildReslint(t), "install", "gopls")
	require.Zero(t, r.exitCode, r.output)
	assert.Contains(t, r.output, "-force replaces it")
	assert.Contains(t, r.stdout, `"go.alternateTools": { "gopls": "`+installedPath+`" }`)
	assert.Contains(t, r.stdout, `cmd = { "`+installedPath+`" }`)
	assert.Equal(t, "stock", readFile(t, stockPath))
	assert.Contains(t, mustRunCommand(t, dir, installedPath, "check", "rates/rates.go"), "(R-RES-GO-1)")
	entries, err := os.ReadDir(bin)
	require.NoError(t, err)
	assert.Len(t, entries, 2, "no temporary file remains")
}
