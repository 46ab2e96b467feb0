package declscan

import "bytes"

// StripBodies empties the bodies of a Go file's top-level functions, and preserves every line break. This is
// several times faster than parsing and discarding them. A body is kept unless "func" starts its line, as it
// does in formatted code.
func StripBodies(src []byte) []byte {
	stripped := make([]byte, 0, len(src)/2)
	var (
		copied      int  // src[:copied] is processed
		depth       int  // of all kinds of brackets
		inSignature bool // of a top-level function
		body        = -1 // where the body being skipped starts
		lastCode    int  // the end of the last byte that is neither space nor comment
	)
	for i := 0; i < len(src); i++ {
		switch src[i] {
		case ' ', '\t', '\r':
			continue
		case '\n':
			if depth == 0 {
				inSignature = bytes.HasPrefix(src[i+1:], []byte("func "))
			}
			continue
		case ';':
			inSignature = inSignature && depth > 0
		case '/':
			if end := findCommentEnd(src, i); end > i {
				inSignature = inSignature && (depth > 0 || bytes.IndexByte(src[i:end], '\n') < 0)
				i = end - 1
				continue
			}
		case '"', '\'', '`':
			i = findClosingQuote(src, i)
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '{':
			if depth == 0 && inSignature && !opensTypeLiteral(src[:lastCode]) {
				body, inSignature = i+1, false
			}
			depth++
		case '}':
			if depth--; depth == 0 && body >= 0 {
				stripped = append(stripped, src[copied:body]...)
				for range bytes.Count(src[body:i], []byte("\n")) {
					stripped = append(stripped, '\n')
				}
				copied, body = i, -1
			}
		}
		lastCode = i + 1
	}
	return append(stripped, src[copied:]...)
}

// opensTypeLiteral reports whether a brace after code would begin a struct or interface type. It also returns
// true for a name such as "mystruct", which only leaves that body unstripped.
func opensTypeLiteral(code []byte) bool {
	return bytes.HasSuffix(code, []byte("struct")) || bytes.HasSuffix(code, []byte("interface"))
}

// findCommentEnd returns the end of the comment at src[start:], or start if there is none.
func findCommentEnd(src []byte, start int) int {
	switch rest := src[start:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		return start + len(line)
	case bytes.HasPrefix(rest, []byte("/*")):
		_, after, _ := bytes.Cut(rest[2:], []byte("*/"))
		return len(src) - len(after)
	}
	return start
}

// findClosingQuote returns the index of the last byte of the literal that opens at src[start].
func findClosingQuote(src []byte, start int) int {
	quote := src[start]
	for i := start + 1; i < len(src); i++ {
		if src[i] == quote {
			return i
		}
		if src[i] == '\\' && quote != '`' {
			i++
		}
	}
	return len(src) - 1
}
