package infer_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint/internal/analysis/infer"
)

func listPackages(t *testing.T, directory string) (list []infer.Package) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	roots, err := packages.Load(&packages.Config{Mode: mode, Dir: directory}, ".")
	require.NoError(t, err)
	for loaded := range packages.Postorder(roots) {
		require.Empty(t, loaded.Errors)
		pkg := infer.Package{Path: loaded.PkgPath, Name: loaded.Name, Files: loaded.GoFiles, Imports: map[string]string{}}
		if loaded.Module != nil {
			pkg.Module, pkg.FirstParty = loaded.Module.Path, loaded.Module.Main
		}
		for written, imported := range loaded.Imports {
			pkg.Imports[written] = imported.PkgPath
		}
		list = append(list, pkg)
	}
	return list
}

func listFixturePackages(t *testing.T) []infer.Package {
	archive, err := txtar.ParseFile("testdata/modules.txtar")
	require.NoError(t, err)
	files, err := txtar.FS(archive)
	require.NoError(t, err)
	directory := t.TempDir()
	require.NoError(t, os.CopyFS(directory, files))
	return listPackages(t, directory)
}

func readFile(_, file string) ([]byte, error) { return os.ReadFile(file) }

func formatResult(result infer.Result) string {
	text := strings.TrimSpace(fmt.Sprint(result.Protocol, " ", result.Method, result.Service))
	if result.MayHaveBreaker {
		text += " breaker"
	}
	if result.Retry.Present {
		text += fmt.Sprint(" attempts=", result.Retry.Attempts)
	}
	if result.Retry.Option.Name != "" {
		text += fmt.Sprintf(" %s%+d", result.Retry.Option.Name, result.Retry.OptionOffset)
	}
	return text
}

// readExpectations adds the text of each "// expect" comment in the file at path to expectations.
func readExpectations(t *testing.T, importPath, path string, expectations map[infer.Function]string) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	require.NoError(t, err)
	functionsByLine := map[int]infer.Function{}
	for syntax := range ast.Preorder(file) {
		switch syntax := syntax.(type) {
		case *ast.FuncDecl:
			function := infer.Function{Package: importPath, Name: syntax.Name.Name}
			if syntax.Recv != nil {
				function.Receiver, _, _ = strings.Cut(strings.TrimPrefix(types.ExprString(syntax.Recv.List[0].Type), "*"), "[")
			}
			functionsByLine[fset.Position(syntax.Pos()).Line] = function
		case *ast.TypeSpec:
			if abstract, ok := syntax.Type.(*ast.InterfaceType); ok {
				for _, method := range abstract.Methods.List {
					functionsByLine[fset.Position(method.Pos()).Line] = infer.Function{Package: importPath, Receiver: syntax.Name.Name, Name: method.Names[0].Name}
				}
			}
		}
	}
	for _, group := range file.Comments {
		if expected, ok := strings.CutPrefix(group.List[0].Text, "// expect "); ok {
			line := fset.Position(group.Pos()).Line
			require.Contains(t, functionsByLine, line, path)
			expectations[functionsByLine[line]] = expected
		}
	}
}

// assertResults queries one engine from a goroutine per function, so no result may depend on the query order.
func assertResults(t *testing.T, list []infer.Package, expectations map[infer.Function]string) {
	engine := infer.NewEngine(list, readFile)
	var group sync.WaitGroup
	for function, expected := range expectations {
		group.Go(func() {
			result, err := engine.Infer(function)
			assert.NoError(t, err)
			assert.Equal(t, expected, formatResult(result), "%v", function)
		})
	}
	group.Wait()
}

func TestInferOnFixtureModules(t *testing.T) {
	list := listFixturePackages(t)
	expectations := map[infer.Function]string{}
	for _, pkg := range list {
		for _, path := range pkg.Files {
			if pkg.Module != "" {
				readExpectations(t, pkg.Path, path, expectations)
			}
		}
	}
	require.NotEmpty(t, expectations)
	assertResults(t, list, expectations)
}

func TestInferOnRealSDKs(t *testing.T) {
	const (
		s3     = "github.com/aws/aws-sdk-go-v2/service/s3"
		openai = "github.com/openai/openai-go/v3"
		req    = "github.com/imroc/req/v3"
		redis  = "github.com/redis/go-redis/v9"
		mongo  = "go.mongodb.org/mongo-driver/v2/mongo"
		health = "google.golang.org/grpc/health/grpc_health_v1"
	)
	expectations := map[infer.Function]string{}
	for _, row := range [][4]string{
		{s3, "Client", "PutObject", "HTTP"},
		{s3, "ListObjectsV2Paginator", "NextPage", "HTTP"},
		{s3, "PresignClient", "PresignGetObject", "none"},
		{s3, "", "NewFromConfig", "none"},
		{openai, "ChatCompletionService", "New", "HTTP POST attempts=3 WithMaxRetries+1"},
		{openai, "ModelService", "Get", "HTTP GET attempts=3 WithMaxRetries+1"},
		{openai, "", "NewClient", "none"},
		{req, "Request", "Get", "HTTP GET"},
		{req, "Client", "Post", "none"},
		{req, "Request", "SetContext", "none"},
		{req, "Response", "ToString", "none"},
		{redis, "cmdable", "Get", "other"},
		{redis, "StringCmd", "Result", "none"},
		{mongo, "Collection", "InsertOne", "other"},
		{health, "HealthClient", "Check", "gRPC grpc.health.v1.Health"},
		{health, "HealthClient", "Watch", "gRPC grpc.health.v1.Health"},
		{health, "HealthServer", "Check", "none"},
	} {
		expectations[infer.Function{Package: row[0], Receiver: row[1], Name: row[2]}] = row[3]
	}
	assertResults(t, listPackages(t, "testdata/sdks"), expectations)
}

func TestInferReadsOnlyReachedPackages(t *testing.T) {
	var readPackages []string
	engine := infer.NewEngine(listFixturePackages(t), func(importPath, file string) ([]byte, error) {
		readPackages = append(readPackages, importPath)
		return os.ReadFile(file)
	})
	_, err := engine.Infer(infer.Function{Package: "strings", Name: "Cut"})
	require.NoError(t, err)
	assert.Empty(t, readPackages)

	result, err := engine.Infer(infer.Function{Package: "vendor.example/sdk", Receiver: "Client", Name: "Create"})
	require.NoError(t, err)
	assert.Equal(t, infer.Result{Protocol: infer.HTTP, Module: "vendor.example/sdk", Method: "POST"}, result)
	assert.Equal(t, []string{"vendor.example/sdk", "net/http"}, slices.Compact(readPackages))
}

func TestInferFailsOnUnreadableFile(t *testing.T) {
	engine := infer.NewEngine(listFixturePackages(t), func(string, string) ([]byte, error) { return nil, fs.ErrPermission })
	_, err := engine.Infer(infer.Function{Package: "vendor.example/sdk", Receiver: "Client", Name: "Create"})
	assert.ErrorIs(t, err, fs.ErrPermission)
}
