// Command vet is a vet tool that holds only the idle analyzer.
package main

import (
	"flag"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reslint/reslint/benchmarks/idle"
)

func main() {
	flag.String("salt", "", "any new value makes go vet miss its cache")
	unitchecker.Main(idle.Analyzer)
}
