// Package pipeline implements the stages before and after linking: summarize and check.
//
// Summarize encodes what later stages need of one package. The later stages read only those encodings, on a
// cache miss too, so they type-check nothing and their result does not depend on the cache's state.
package pipeline

import (
	"bytes"
	"encoding/gob"
	"go/token"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/codec"
	"github.com/reslint/reslint/internal/rule"
)

// Summary is the output of the summarize stage for one package.
type Summary struct {
	// Records is the encoding of a packageRecords.
	Records []byte
	// PositionCount is the size of the position space that Records uses.
	PositionCount int
}

// packageRecords is the content of Summary.Records.
type packageRecords struct {
	// Package lacks its Settings and Fset.
	Package model.Package
	Files   []sourceFile
	// Inspected holds the findings of the Inspect rules, before ignores.
	Inspected []rule.Finding
}

// sourceFile has the field names that token.FileSet.Write uses for a file.
type sourceFile struct {
	Name       string
	Base, Size int
	Lines      []int
	// Infos holds the //line directives.
	Infos []token.Position
}

// Summarize runs the Inspect functions of rules on the model's result, and encodes the package's records and
// its wiring.Package. encodedWiring is nil if the model analyzed no code.
func Summarize(result *model.Result, rules []*rule.Rule) (summary Summary, encodedWiring []byte, err error) {
	records := packageRecords{Inspected: rule.RunInspect(rules, result)}
	records.Package = *result.Package
	records.Package.Settings, records.Package.Fset = nil, nil
	if result.Code != nil {
		lowered, positions := result.Code.Lower()
		records.Package.Positions = positions
		if encodedWiring, err = codec.Encode(lowered); err != nil {
			return Summary{}, nil, err
		}
	}
	if records.Files, err = listSourceFiles(result.Fset); err != nil {
		return Summary{}, nil, err
	}
	summary.PositionCount = result.Fset.Base()
	summary.Records, err = codec.Encode(&records)
	return summary, encodedWiring, err
}

// listSourceFiles copies the files of fset through gob, because token.File has no accessor for //line directives.
func listSourceFiles(fset *token.FileSet) ([]sourceFile, error) {
	var buffer bytes.Buffer
	if err := fset.Write(gob.NewEncoder(&buffer).Encode); err != nil {
		return nil, err
	}
	var serialized struct{ Files []sourceFile }
	err := gob.NewDecoder(&buffer).Decode(&serialized)
	return serialized.Files, err
}
