package catalog_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/reslint/reslint/internal/catalog"
)

// These modules pin the libraries. Where two pin one import path, they have different versions of it.
var modules = []string{"../../testdata", "../../testdata/legacy", "../../testdata/sdks", "testdata/libraries"}

// loadVersions type-checks the declarations of the catalog's packages from source, since compiling the libraries
// would take minutes. A type from any other package is invalid.
var loadVersions = sync.OnceValues(func() (map[string][]*types.Package, error) {
	versions := map[string][]*types.Package{}
	checkedByDirectory, fset := map[string]*types.Package{}, token.NewFileSet()
	for _, dir := range modules {
		roots, err := packages.Load(&packages.Config{
			Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps,
			Dir:  dir, BuildFlags: []string{"-tags=deps"}, Env: append(os.Environ(), "CGO_ENABLED=0"),
		}, "./...")
		if err != nil {
			return nil, err
		}
		for pkg := range packages.Postorder(roots) {
			isNeeded := catalog.HasLibrary(pkg.PkgPath) || sdkOperations[pkg.PkgPath] != ""
			if !isNeeded || checkedByDirectory[pkg.Dir] != nil {
				continue
			}
			var files []*ast.File
			for _, name := range pkg.GoFiles {
				file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
				if err != nil {
					return nil, err
				}
				files = append(files, file)
			}
			config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}, Importer: checkedImporter{pkg, checkedByDirectory}}
			checkedByDirectory[pkg.Dir], _ = config.Check(pkg.PkgPath, fset, files, nil)
			versions[pkg.PkgPath] = append(versions[pkg.PkgPath], checkedByDirectory[pkg.Dir])
		}
	}
	return versions, nil
})

// checkedImporter resolves the imports of pkg among the packages that are already checked.
type checkedImporter struct {
	pkg                *packages.Package
	checkedByDirectory map[string]*types.Package
}

func (i checkedImporter) Import(importPath string) (*types.Package, error) {
	if imported := i.pkg.Imports[importPath]; imported != nil && i.checkedByDirectory[imported.Dir] != nil {
		return i.checkedByDirectory[imported.Dir], nil
	}
	return nil, fmt.Errorf("package %s is not in the catalog", importPath)
}

// resolve finds the symbols that a row's name stands for. A member must be declared by the type that names it.
func resolve(pkg *types.Package, name string) []types.Object {
	owner, member, isMember := strings.Cut(name, ".")
	var found []types.Object
	for _, declared := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(declared)
		if owner != declared && owner != "*" {
			continue
		}
		if !isMember || member == "*" {
			found = append(found, object)
		} else if _, isType := object.(*types.TypeName); isType {
			if part, path, _ := types.LookupFieldOrMethod(object.Type(), true, pkg, member); part != nil && len(path) == 1 && part.Pkg() == pkg {
				found = append(found, part)
			}
		}
	}
	return found
}

func TestEveryRowResolvesInTheRealLibrary(t *testing.T) {
	versions, err := loadVersions()
	require.NoError(t, err)
	for _, library := range catalog.Libraries() {
		for _, path := range library.Paths {
			pinned := listMatchingPackages(versions, path)
			if !assert.NotEmpty(t, pinned, "no module pins %s", path) {
				continue
			}
			for _, row := range library.Symbols {
				for name := range strings.FieldsSeq(row.Names) {
					var found []types.Object
					for _, version := range pinned {
						found = append(found, resolve(version, name)...)
					}
					assert.NotEmpty(t, found, "%s has no %s", path, name)
					for _, object := range found {
						checkRoles(t, row, object)
					}
				}
			}
		}
	}
}

func listMatchingPackages(versions map[string][]*types.Package, pattern string) (matching []*types.Package) {
	for importPath, packages := range versions {
		if matches, _ := path.Match(pattern, importPath); matches {
			matching = append(matching, packages...)
		}
	}
	return matching
}

// checkRoles holds each argument's role against the type of the parameter in that position.
func checkRoles(t *testing.T, row catalog.SymbolSpec, object types.Object) {
	fn, ok := object.(*types.Func)
	if !ok {
		return
	}
	params := slices.Collect(fn.Signature().Params().Variables())
	if receiver := fn.Signature().Recv(); receiver != nil {
		params = slices.Insert(params, 0, receiver)
	}
	assert.Less(t, row.Index(catalog.Callback), len(params), "%s takes no function there", fn.FullName())
	for i, param := range params {
		basic, _ := param.Type().Underlying().(*types.Basic)
		switch role := row.Role(i); {
		case role.IsNumber():
			assert.True(t, basic != nil && basic.Info()&types.IsNumeric != 0 || param.Type().String() == "time.Time", "%s: %s is no number", fn.FullName(), param)
		case role == catalog.Context && i > 0:
			assert.Equal(t, "context.Context", strings.TrimPrefix(param.Type().String(), "[]"), fn.FullName())
		case role == catalog.Callback:
			assert.True(t, basic == nil || basic.Kind() == types.Invalid, "%s: %s cannot be run", fn.FullName(), param)
		}
	}
}

func TestLookupPrefersTheExactName(t *testing.T) {
	exact, key := catalog.Lookup("net/http", "Client", "Do")
	assert.True(t, exact.Is(catalog.OutboundCall))
	assert.Same(t, exact, catalog.LookupKey(key))

	anyType, _ := catalog.Lookup("database/sql", "Conn", "PingContext")
	assert.Equal(t, catalog.DatabaseSetup, anyType.Effects)

	none, _ := catalog.Lookup("example.com/http", "Client", "Do")
	assert.Nil(t, none)
}

func TestWorkOfCoversThePackagesBelowAFamily(t *testing.T) {
	assert.Equal(t, catalog.Telemetry, catalog.LookupPackageEffects("go.uber.org/zap/zapcore"))
	assert.Equal(t, catalog.DatabaseSetup, catalog.LookupPackageEffects("gorm.io/driver/postgres"))
	assert.Zero(t, catalog.LookupPackageEffects("go.uber.org/zapper"))
}

// sdkOperations lists some operations of each SDK, by import path.
var sdkOperations = map[string]string{
	"golang.org/x/oauth2":                           "Config.Exchange Config.PasswordCredentialsToken Config.DeviceAuth",
	"github.com/coreos/go-oidc/v3/oidc":             "Provider.UserInfo",
	"github.com/google/go-github/v84/github":        "IssuesService.CreateComment Client.Do",
	"github.com/shurcooL/githubv4":                  "Client.Query Client.Mutate",
	"gitlab.com/gitlab-org/api/client-go":           "NotesServiceInterface.CreateMergeRequestNote Client.Do",
	"github.com/slack-go/slack":                     "Client.PostMessage PostWebhook",
	"github.com/stripe/stripe-go/v80/paymentintent": "New Client.Confirm",
	"github.com/SherClockHolmes/webpush-go":         "SendNotification",
}

func TestEverySDKHasItsOperationsInTheRealLibrary(t *testing.T) {
	versions, err := loadVersions()
	require.NoError(t, err)
	for path, names := range sdkOperations {
		require.NotEmpty(t, versions[path], "no module pins %s", path)
		for name := range strings.FieldsSeq(names) {
			assert.NotEmpty(t, resolve(versions[path][0], name), "%s has no %s", path, name)
			assert.True(t, catalog.FindSDK(path).HasOperation(name, true), "%s.%s", path, name)
		}
	}
	assert.False(t, catalog.FindSDK("github.com/google/go-github/v84/github").HasOperation("NewClient", true))
	assert.False(t, catalog.FindSDK("github.com/stripe/stripe-go/v85/webhook").HasOperation("ConstructEvent", true))
}

func TestPatternCoversEveryMajorVersion(t *testing.T) {
	latest, _ := catalog.Lookup("github.com/stripe/stripe-go/v999", "BackendConfig", "MaxNetworkRetries")
	require.NotNil(t, latest)
	assert.Equal(t, catalog.Retries, latest.Role(0))

	assert.False(t, catalog.HasLibrary("github.com/stripe/stripe-gopher/v1"))
}
