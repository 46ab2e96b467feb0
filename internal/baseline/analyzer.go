package baseline

import (
	"os"

	"golang.org/x/tools/go/analysis"
)

// FilterAnalyzer makes analyzer, which checks a package alone, drop the findings that have an entry in file.
// Their extents depend on linking, so they are not compared.
func FilterAnalyzer(analyzer *analysis.Analyzer, file *File) {
	run := analyzer.Run
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		var diagnostics []analysis.Diagnostic
		collecting := *pass
		collecting.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		result, err := run(&collecting)
		if err != nil || len(diagnostics) == 0 {
			return result, err
		}
		accepted, err := file.Read()
		if err != nil {
			return nil, err
		}
		findings := make([]Finding, len(diagnostics))
		for i, d := range diagnostics {
			findings[i] = NewFinding(d.Category, pass.Fset.Position(d.Pos), nil)
		}
		readFile := func(path string) ([]byte, error) {
			if content, err := pass.ReadFile(path); err == nil {
				return content, nil
			}
			return os.ReadFile(path) // the driver gives only the package's own files
		}
		for i, verdict := range accepted.Match(findings, readFile) {
			if !verdict.IsAccepted() {
				pass.Report(diagnostics[i])
			}
		}
		return result, nil
	}
}
