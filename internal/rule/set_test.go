package rule_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/rule"
)

// go vet runs the analyzers of one package concurrently, and they share one model.
func TestAnalyzersInspectAPackageOneAtATime(t *testing.T) {
	var runningCount, inspectionCount atomic.Int32
	var set rule.Set
	set.Add(rule.Rule{ID: "R-RES-TEST-1", Inspect: func(*rule.Pass, *model.Code) {
		assert.EqualValues(t, 1, runningCount.Add(1))
		time.Sleep(5 * time.Millisecond)
		runningCount.Add(-1)
		inspectionCount.Add(1)
	}})
	modelAnalyzer := &analysis.Analyzer{}
	analyzer := set.Analyzer(modelAnalyzer, func(*rule.Rule) bool { return true })
	results := map[*analysis.Analyzer]any{modelAnalyzer: &model.Result{Package: &model.Package{Files: []model.File{{}}}}}

	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			_, err := analyzer.Run(&analysis.Pass{ResultOf: results})
			assert.NoError(t, err)
		})
	}
	group.Wait()
	assert.EqualValues(t, 4, inspectionCount.Load())
}
