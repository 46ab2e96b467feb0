// Package hosts tests reslint as users run it: as a command, under go vet, inside
// real golangci-lint and gopls binaries, and installed from a git repository.
package hosts
