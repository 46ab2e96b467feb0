// Package redact keeps the credentials, paths and queries of URLs, and response bodies, out of error texts.
package redact

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/runtime/internal/causes"
	"github.com/reslint/reslint/runtime/internal/httpstatus"
)

var (
	// A URL in quotes may hold spaces; a bare one ends before the colon that leads to the next cause.
	urlInText = regexp.MustCompile(`"[\w+.-]+://(?:[^"\\]|\\.)*"|\w+://(?:[^\s/@:]*:[^\s/@\d][^@\n]{0,64}@)?\S*[^\s:]`)
	// Without a scheme, only a method or a query tells the path of a request from that of a file.
	pathAfterMethod = regexp.MustCompile(`\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) /\S*[^\s:]`)
	pathWithQuery   = regexp.MustCompile(`/[^\s"?]*\?[^\s"=]+=(?:[^\s"]*[^\s":])?`)
	// net/http quotes a malformed Location, and then the parts of it that it could not parse.
	malformedLocation = regexp.MustCompile(`(failed to parse Location header) ".*`)
)

// Text returns the text of err, with each URL in it reduced by [URL], and each
// cause that carries an HTTP status reduced to that status. It is idempotent.
func Text(err error) string {
	text := removeBodies(err)
	// A request's URL may lack the scheme by which the pattern finds the others.
	for cause := range causes.Of(err) {
		if request, ok := cause.(*url.Error); ok {
			if request.Op == "parse" {
				// No part of a malformed URL is known to be harmless, and the cause quotes parts.
				text = strings.ReplaceAll(text, request.Error(), "malformed URL")
			}
			text = strings.ReplaceAll(text, strconv.Quote(request.URL), strconv.Quote(URL(request.URL)))
		}
	}
	text = malformedLocation.ReplaceAllString(text, "$1")
	if !strings.Contains(text, "/") {
		return text
	}
	text = urlInText.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' {
			return `"` + URL(match[1:len(match)-1]) + `"`
		}
		return URL(match)
	})
	text = pathAfterMethod.ReplaceAllString(text, "$1 /"+placeholder)
	return pathWithQuery.ReplaceAllString(text, "/"+placeholder)
}

// removeBodies rewords the errors of generated clients, which print the response body.
func removeBodies(err error) string {
	rewording := map[string]string{}
	for cause := range causes.Of(err) {
		if status, ok := httpstatus.CarriedBy(cause); ok && cause.Error() != "" {
			// What was reworded before stays, though it may contain the old text: "404 Not Found".
			safe := status.String()
			rewording[cause.Error()], rewording[safe] = safe, safe
		}
	}
	if len(rewording) == 0 {
		return err.Error()
	}
	var pairs []string
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, text := range slices.SortedFunc(maps.Keys(rewording), longestFirst) {
		pairs = append(pairs, text, rewording[text])
	}
	return strings.NewReplacer(pairs...).Replace(err.Error())
}

// Error returns err with the text that [Text] gives it; err itself if that is the same.
func Error(err error) error {
	if text := Text(err); text != err.Error() {
		return WithText(text, err)
	}
	return err
}

// WithText returns an error that matches cause but reads as text.
func WithText(text string, cause error) error { return &rewordedError{text, cause} }

type rewordedError struct {
	text  string
	cause error
}

func (e *rewordedError) Error() string { return e.text }
func (e *rewordedError) Unwrap() error { return e.cause }
