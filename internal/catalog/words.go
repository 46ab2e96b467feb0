package catalog

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// WordPattern matches whole words of an identifier or a text, ignoring case:
// "locked" matches "ErrLocked" and "SQLITE_LOCKED", but not "blocked".
type WordPattern struct{ compiled *regexp.Regexp }

// compileWords compiles a lower-case regular expression whose match must start and end at a word boundary.
// In expression, a space is an optional word boundary ("log in" matches "login" and "LogIn") and "_" is a
// required one. "^" and "$" match at the ends of each whitespace-separated identifier.
func compileWords(expression string) WordPattern {
	expression = strings.NewReplacer(" ", `\s?`, "_", `\s`).Replace(expression)
	return WordPattern{regexp.MustCompile(`(?m)(?:^| )(?:` + expression + `)(?: |$)`)}
}

// MatchString reports whether consecutive whole words of text match the pattern.
func (p WordPattern) MatchString(text string) bool {
	return p.compiled.Match(appendWords(make([]byte, 0, 2*len(text)), text))
}

// appendWords appends the words of text to buffer in lower case. Words that text separates by
// whitespace are separated by a newline, and all others by a space.
func appendWords(buffer []byte, text string) []byte {
	var separator byte
	var previous rune
	for offset, current := range text {
		switch {
		case unicode.IsSpace(current):
			separator = '\n'
			continue
		case !unicode.IsLetter(current) && !unicode.IsDigit(current):
			if separator == 0 {
				separator = ' '
			}
			continue
		case separator == 0 && startsWord(previous, current, text[offset+utf8.RuneLen(current):]):
			separator = ' '
		}
		if separator != 0 && len(buffer) > 0 {
			buffer = append(buffer, separator)
		}
		buffer = utf8.AppendRune(buffer, unicode.ToLower(current))
		separator, previous = 0, current
	}
	return buffer
}

// startsWord reports whether current, between previous and the text rest, starts a camelCase word or a number.
func startsWord(previous, current rune, rest string) bool {
	if unicode.IsDigit(previous) != unicode.IsDigit(current) {
		return true
	}
	// The last capital of "HTTPServer" belongs to the second word.
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsUpper(current) && (!unicode.IsUpper(previous) || unicode.IsLower(next))
}
