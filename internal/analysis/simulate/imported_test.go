package simulate

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/summary"
)

func TestSimulateImportedCall(t *testing.T) {
	readsStatus := &summary.Func{ClientErrorResult: summary.PermanentError}
	receivesStatus := &summary.Func{ClientErrorResult: summary.PermanentError, HasStatusParam: true}
	for name, test := range map[string]struct {
		imported      *summary.Func
		status        int64
		arg, expected abstractValue
	}{
		"success":                   {readsStatus, 200, independent, nilValue},
		"client error":              {readsStatus, 404, independent, newTainted(summary.PermanentError)},
		"server error":              {readsStatus, 503, independent, newTainted(summary.PlainError)},
		"status is not read":        {&summary.Func{}, 404, independent, nilValue},
		"status argument":           {receivesStatus, 404, newInteger(404, true), newTainted(summary.PermanentError)},
		"constant argument":         {receivesStatus, 404, newInteger(404, false), nilValue},
		"status in other parameter": {readsStatus, 404, newInteger(404, true), indeterminate},
		"error argument":            {readsStatus, 200, newTainted(summary.PlainError), indeterminate},
	} {
		assert.Equal(t, test.expected, simulateImportedCall(test.imported, []abstractValue{test.arg}, test.status), name)
	}
}
