package pipeline

import (
	"go/token"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/reslint/reslint/internal/analysis/link"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/service"
	"github.com/reslint/reslint/internal/codec"
	"github.com/reslint/reslint/internal/rule"
)

// Program holds the records of the packages of one run. They share Fset, so a position identifies its package.
type Program struct {
	Fset *token.FileSet
	// Packages are in the order of the summaries.
	Packages  []*model.Package
	inspected []rule.Finding
}

// DecodeProgram decodes summaries. The caller must set each package's Settings.
func DecodeProgram(summaries []Summary) (*Program, error) {
	decoded, offsets := make([]*packageRecords, len(summaries)), make([]int, len(summaries)+1)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, summary := range summaries {
		offsets[i+1] = offsets[i] + summary.PositionCount
		group.Go(func() (err error) {
			decoded[i], err = codec.Decode[packageRecords](summary.Records, offsets[i])
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	program := &Program{Fset: token.NewFileSet()}
	for i, records := range decoded {
		for _, source := range records.Files {
			file := program.Fset.AddFile(source.Name, source.Base+offsets[i], source.Size)
			file.SetLines(source.Lines)
			for _, info := range source.Infos {
				file.AddLineColumnInfo(info.Offset, info.Filename, info.Line, info.Column)
			}
		}
		records.Package.Fset = program.Fset
		program.Packages, program.inspected = append(program.Packages, &records.Package), append(program.inspected, records.Inspected...)
	}
	return program, nil
}

// Merge updates the packages' records with linked, which it modifies.
func (p *Program) Merge(linked *link.Result) {
	byPath := make(map[string]*model.Package, len(p.Packages))
	for _, pkg := range p.Packages {
		if pkg.Positions != nil {
			byPath[pkg.Path] = pkg
		}
	}
	service.Merge(linked, byPath)
	service.MergeOperations(p.Packages)
}

// Check runs the Check functions of rules, applies the ignores, and returns all findings by package.
func (p *Program) Check(rules []*rule.Rule) map[*model.Package][]rule.Finding {
	return rule.RunCheck(rules, p.Packages, p.inspected)
}
