// Package reslint holds the linter's own source, from which "reslint install gopls" builds the language server.
// Package [github.com/reslint/reslint/analyzers] has the rules.
package reslint

import "embed"

// Source holds the packages that plugin/gopls imports. With it, an executable builds a gopls that has its own
// rules, even if its checkout or repository is no longer available. Its layout may change in any release.
//
//go:embed analyzers internal plugin/editor plugin/internal
var Source embed.FS
