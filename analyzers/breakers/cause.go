package breakers

import (
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/rule"
)

// findRejectionCause identifies the policy whose rejections fn returns. If another package creates that
// policy, the adapter's package stands for it.
func findRejectionCause(pass *rule.Pass, code *model.Code, fn *source.FuncInfo) string {
	for _, effect := range code.Summarize(fn).Effects {
		if effect.Kind != summary.OutboundCall {
			continue
		}
		rejecting := policy.Find(code.Describer.DescribeOutboundCall(effect).Policies, rejectingPolicies)
		if rejecting != nil && rejecting.Creation.Pos.IsValid() {
			return pass.FormatCause(rejecting.Creation)
		}
	}
	return pass.Path
}
