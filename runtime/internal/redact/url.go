package redact

import (
	"regexp"
	"strings"
)

// placeholder stands for the removed part of a URL.
const placeholder = "..."

var (
	scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*://`)
	// Brokers and databases take several hosts in one URL, joined by commas.
	hostList = regexp.MustCompile(`^(?:(?:[\pL\pN_.%-]*|\[[\pL\pN:.%]+\])(?::\d+)?(?:,|$))+$`)
)

// URL returns the scheme and the host of address, which need not be well-formed.
// Any other part may hold a credential: bots and webhooks have theirs in the path.
func URL(address string) string {
	prefix := scheme.FindString(address)
	authority, rest := address[len(prefix):], ""
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority, rest = authority[:end], authority[end:]
	}
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	switch {
	case strings.Contains(rest, "@"), !hostList.MatchString(host):
		// What looks like the host may be the start of a password that contains / ? or #.
		return prefix + placeholder
	case rest == "" || rest == "/":
		return prefix + host + rest
	}
	return prefix + host + "/" + placeholder
}
