package baseline

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"regexp"
)

// generatedMarker also matches the "DO NOT EDIT!" of older generators.
var generatedMarker = regexp.MustCompile(`Code generated .* DO NOT EDIT`)

// sourceFile is the current state of the file of an entry.
type sourceFile struct {
	isMissing, isGenerated bool
	declarations           map[string]bool
	// subjects has In, At and Code set.
	subjects map[Identity]bool
}

// sourceCache reads each file once.
type sourceCache struct {
	readFile ReadFileFunc
	modules  map[string]module
	files    map[string]*sourceFile
}

func newSourceCache(readFile ReadFileFunc) *sourceCache {
	return &sourceCache{readFile, map[string]module{}, map[string]*sourceFile{}}
}

// loadFile returns the file with the path qualified, or nil if it is outside the module that contains findingFile.
func (c *sourceCache) loadFile(qualified, findingFile string) *sourceFile {
	if _, isKnown := c.modules[findingFile]; !isKnown {
		c.modules[findingFile] = findModule(findingFile)
	}
	path, isInModule := c.modules[findingFile].resolvePath(qualified)
	if !isInModule {
		return nil
	}
	if c.files[path] == nil {
		text, err := c.readFile(path)
		c.files[path] = parseSourceFile(string(text))
		c.files[path].isMissing = errors.Is(err, fs.ErrNotExist)
	}
	return c.files[path]
}

func parseSourceFile(text string) *sourceFile {
	file := parseText(text)
	source := &sourceFile{declarations: map[string]bool{}, subjects: map[Identity]bool{}}
	source.isGenerated = file.Package.IsValid() && generatedMarker.MatchString(text[:file.Package-file.FileStart])
	declaration := ""
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		if name := getDeclarationName(node, len(stack)); name != "" {
			declaration, source.declarations[name] = name, true
		}
		if subject := getSubjectName(node); subject != "" {
			source.subjects[Identity{In: declaration, At: subject, Code: hashNode(text, file, node)}] = true
		}
		return true
	})
	return source
}

// parseText returns a partial tree for a file with syntax errors.
func parseText(text string) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution)
	return file
}
