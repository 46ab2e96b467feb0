// Package terminal styles text for a terminal, and escapes control characters in user text.
package terminal

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// Style describes where text goes. The zero value is a pipe or a file.
type Style struct {
	// Interactive is true when the output is a terminal.
	Interactive bool
	Color       bool
}

// DetectStyle inspects w, and honours NO_COLOR and TERM=dumb.
func DetectStyle(w io.Writer) Style {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return Style{}
	}
	return Style{Interactive: true, Color: os.Getenv("NO_COLOR") == ""}
}

// Attribute is an ANSI text attribute.
type Attribute string

// The supported attributes. Plain applies no styling.
const (
	Plain  Attribute = ""
	Bold   Attribute = "1"
	Dim    Attribute = "2"
	Red    Attribute = "31"
	Green  Attribute = "32"
	Yellow Attribute = "33"
)

// Colorize applies attribute to text if s.Color is set.
func (s Style) Colorize(attribute Attribute, text string) string {
	if !s.Color || attribute == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(attribute) + "m" + text + "\x1b[0m"
}

// Escape replaces line breaks, control characters, direction overrides and invalid UTF-8 with Go escape
// sequences.
func Escape(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isInvisible) {
		return text
	}
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		piece := text[:size]
		if isInvisible(r) || r == utf8.RuneError {
			piece = strings.Trim(strconv.Quote(piece), `"`)
		}
		escaped.WriteString(piece)
		text = text[size:]
	}
	return escaped.String()
}

func isInvisible(r rune) bool { return !unicode.IsGraphic(r) }

// FormatCount formats n with a singular or plural noun: "1 call", "2 calls".
func FormatCount(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
