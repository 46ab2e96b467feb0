// Package declscan finds the top-level declarations of Go source by matching brackets, which is several times
// faster than parsing. It assumes syntactically valid input; other input gives arbitrary boundaries.
package declscan

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"
)

// Declaration is a function, a method, or one specification of an import, const, type or var declaration.
type Declaration struct {
	// Keyword is "func", "import", "const", "type" or "var".
	Keyword string
	// Receiver is the name of a method's receiver type.
	Receiver string
	// Names are the declared identifiers.
	Names []string
	// Text is the source after Keyword, without the parentheses of an enclosing group.
	Text []byte
}

// ListDeclarations returns the declarations of the Go file src, in source order.
func ListDeclarations(src []byte) []Declaration {
	var declarations []Declaration
	for statement := range splitStatements(bytes.TrimPrefix(src, []byte("\uFEFF"))) {
		keyword, text := cutIdentifier(statement)
		switch {
		case keyword == "package":
		case keyword == "func":
			declarations = append(declarations, newFunction(text))
		case len(text) > 1 && text[0] == '(':
			for specification := range splitStatements(text[1 : len(text)-1]) {
				declarations = append(declarations, newSpecification(keyword, specification))
			}
		default:
			declarations = append(declarations, newSpecification(keyword, text))
		}
	}
	return declarations
}

func newFunction(text []byte) Declaration {
	function := Declaration{Keyword: "func", Text: text}
	if receiver, hasReceiver := bytes.CutPrefix(text, []byte("(")); hasReceiver {
		receiver, text, _ = bytes.Cut(receiver, []byte(")"))
		receiver, _, _ = bytes.Cut(receiver, []byte("["))
		receiver = bytes.TrimRight(receiver, " \t\r\n,")
		function.Receiver = string(receiver[bytes.LastIndexAny(receiver, " \t\n*")+1:])
	}
	name, _ := cutIdentifier(text)
	function.Names = []string{name}
	return function
}

func newSpecification(keyword string, text []byte) Declaration {
	specification := Declaration{Keyword: keyword, Text: text}
	for hasName := keyword != "import"; hasName; text, hasName = bytes.CutPrefix(text, []byte(",")) {
		var name string
		name, text = cutIdentifier(text)
		specification.Names = append(specification.Names, name)
	}
	return specification
}

// cutIdentifier splits text into its leading identifier and the rest, without surrounding whitespace.
func cutIdentifier(text []byte) (identifier string, rest []byte) {
	text = bytes.TrimSpace(text)
	end := 0
	for end < len(text) && IsIdentifierByte(text[end]) {
		end++
	}
	return string(text[:end]), bytes.TrimSpace(text[end:])
}

// IsIdentifierByte reports whether b can be part of an identifier.
func IsIdentifierByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b >= utf8.RuneSelf
}

// splitStatements yields the parts of src between the semicolons, explicit or inserted, that no bracket
// encloses. Leading and trailing comments are omitted.
func splitStatements(src []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		start, end := -1, 0
		for i := 0; i < len(src); i++ {
			first := i
			switch src[i] {
			case ' ', '\t', '\r':
				continue
			case '\n', ';':
				if start >= 0 && canEndStatement(src[end-1]) {
					if !yield(src[start:end]) {
						return
					}
					start = -1
				}
				continue
			case '/':
				if commentEnd := findCommentEnd(src, i); commentEnd > i {
					i = commentEnd - 1
					continue
				}
			case '"', '\'', '`':
				i = findClosingQuote(src, i)
			case '(', '[', '{':
				i = findClosingBracket(src, i)
			}
			if end = i + 1; start < 0 {
				start = first
			}
		}
		if start >= 0 {
			yield(src[start:end])
		}
	}
}

func canEndStatement(b byte) bool {
	return IsIdentifierByte(b) || strings.IndexByte(")]}\"'`", b) >= 0
}

// isDelimiter marks the bytes that can open or close a bracket, a literal or a comment.
var isDelimiter = [256]bool{'(': true, '[': true, '{': true, ')': true, ']': true, '}': true, '"': true, '\'': true, '`': true, '/': true}

// findClosingBracket returns the index of the bracket that closes the one at src[start], or of the last byte.
func findClosingBracket(src []byte, start int) int {
	depth := 0
	for i := start; i < len(src); i++ {
		if !isDelimiter[src[i]] {
			continue
		}
		switch src[i] {
		case '/':
			i = max(i, findCommentEnd(src, i)-1)
		case '"', '\'', '`':
			i = findClosingQuote(src, i)
		case '(', '[', '{':
			depth++
		default:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(src) - 1
}
