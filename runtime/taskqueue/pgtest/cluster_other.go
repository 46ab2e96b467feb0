//go:build !unix

package pgtest

import "testing"

// A throwaway cluster listens on a Unix socket, so elsewhere only a URL will do.

func findBinaries() string { return "" }

func startCluster(testing.TB, string) *Database { return nil }
