package listing

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/reslint/reslint/internal/driver/cache"
)

// Sources reads and digests source files, each directory once.
type Sources struct {
	overlay     map[string][]byte
	directories sync.Map // directory path → func() *Directory
}

// Directory is a snapshot of the source files in one directory.
type Directory struct {
	// Files are the non-test Go files by name, including those that build constraints exclude.
	Files map[string]File
	// NonGoKey is the digest of the C, assembly and other non-Go source files.
	NonGoKey cache.Key
	// listingKey is the digest of everything that the go command reads in the directory to list it.
	listingKey cache.Key
	// inputNames are the names of the files that listingKey covers, including tests.
	inputNames []string
}

// File is the state of one Go file.
type File struct {
	Sum cache.Key
	// Cgo is set if the file imports "C".
	Cgo bool
	// Generated is set if the file's header may mark it as generated.
	Generated bool
	// isNeverBuilt is set if the file's constraint keeps it out of every build by convention.
	isNeverBuilt bool
}

var (
	nonGoExtensions = strings.Fields(".c .cc .cpp .cxx .h .hh .hpp .hxx .m .s .S .sx .f .F .for .f90 .swig .swigcxx .syso")
	generatedMarker = regexp.MustCompile(`enerated|GENERATED|DO NOT EDIT`)
)

// ReadFile returns a file's content, from the overlay if it is there.
func (s *Sources) ReadFile(path string) ([]byte, error) {
	if content, ok := s.overlay[path]; ok {
		return content, nil
	}
	return os.ReadFile(path)
}

// GetDirectory returns the snapshot of dir, which is taken on the first call.
func (s *Sources) GetDirectory(dir string) *Directory {
	scanDirectory, _ := s.directories.LoadOrStore(dir, sync.OnceValue(func() *Directory { return s.scanDirectory(dir) }))
	return scanDirectory.(func() *Directory)()
}

// prefetchDirectories scans directories in parallel.
func (s *Sources) prefetchDirectories(dirs []string) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, dir := range dirs {
		group.Go(func() error { s.GetDirectory(dir); return nil })
	}
	_ = group.Wait()
}

// scanDirectory skips unreadable files. That changes listingKey, so the go command runs and reports the error.
func (s *Sources) scanDirectory(dir string) *Directory {
	directory := &Directory{Files: map[string]File{}}
	var listingKey, nonGo cache.Digest
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		isGo := isGoInput(entry)
		if !isGo && !slices.Contains(nonGoExtensions, filepath.Ext(name)) {
			continue
		}
		listingKey.AddStrings(name)
		directory.inputNames = append(directory.inputNames, name)
		content, err := s.ReadFile(filepath.Join(dir, name))
		if err != nil {
			continue
		}
		if !isGo {
			sum := cache.Sum(content)
			nonGo.AddStrings(name).AddKeys(sum)
			listingKey.AddKeys(sum) // a build constraint in it selects the file
			continue
		}
		header, cgo := parseFileHeader(content)
		listingKey.AddKeys(cache.Sum(header))
		if !isGoSource(entry) {
			continue // tests are not analyzed, but an invalid header in one fails the package's listing
		}
		directory.Files[name] = File{
			Sum: cache.Sum(content), Cgo: cgo, Generated: generatedMarker.Match(header), isNeverBuilt: neverBuiltConstraint.Match(header),
		}
	}
	directory.NonGoKey, directory.listingKey = nonGo.Key(), listingKey.Key()
	return directory
}

// isGoInput reports whether the go command reads entry as a Go file, test or not.
func isGoInput(entry os.DirEntry) bool {
	return !entry.IsDir() && !isIgnoredName(entry.Name()) && strings.HasSuffix(entry.Name(), ".go")
}

// isGoSource reports whether entry is a Go file other than a test.
func isGoSource(entry os.DirEntry) bool {
	return isGoInput(entry) && !strings.HasSuffix(entry.Name(), "_test.go")
}

// parseFileHeader returns a Go file up to the end of its imports, and whether "C" is among them.
func parseFileHeader(content []byte) (header []byte, cgo bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", content, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return content, false
	}
	for _, spec := range file.Imports {
		cgo = cgo || spec.Path.Value == `"C"`
	}
	return content[:file.End()-file.FileStart], cgo
}
