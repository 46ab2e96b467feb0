package whereprot

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-WHERE-X1",
	Summary: "A breaker or a retry does not wrap a local operation.",
	Rationale: "Policies are for network calls. Around a repository or a computation, a breaker turns a bug or one " +
		"bad query into an outage, and a retry repeats writes and adds load to a database that is already overloaded. " +
		"Call local operations directly.",
	Exceptions: "An attempt that contains an outbound or unknown call, also beside the callback. Connecting, pinging and " +
		"migrating. A retry that may resolve a conflict: it tests for a serialization failure, a deadlock, a busy " +
		"database, or one of your own errors other than not-found; or it counts the affected rows, or writes what " +
		"it has read. A retry that waits for a variable. A plain `context.WithTimeout` or semaphore.",
	Limitations: "In code that no `main` reaches, storage behind an interface that is not named like a " +
		"repository, unless `layers.repositories` lists its package.",
	Bad: `
func Save(db *sql.DB, id string) error {
	return retry.Do(func() error {
		_, err := db.Exec("insert into orders values ($1)", id)
		return err
	})
}`,
	Good: `
func Save(db *sql.DB, id string) error {
	_, err := db.Exec("insert into orders values ($1)", id)
	return err
}`,
	Check: checkLocalOperations,
})

func checkLocalOperations(pass *rule.Pass) {
	for _, region := range pass.Regions {
		index := slices.IndexFunc(region.Policies, isNetworkPolicy)
		if index < 0 || !isLocalOperation(region) || mayRetryConflicts(region) || region.WaitsForMemory {
			continue
		}
		operation := "an in-memory operation"
		if region.EffectSet.Has(catalog.DatabaseAccess) {
			operation = "a database operation"
		} else if region.IsLoop || region.AcquiresPermit {
			// With no callback, the operation that the policy is meant for may be elsewhere.
			continue
		}
		pass.ReportLinkedf(region.Range, &region.Linkage, "%s in %s wraps only %s, where it hides bugs and adds load; call it directly, and keep policies for outbound calls",
			region.Policies[index].Kind, region.In, operation)
	}
}

// isNetworkPolicy tells the protections of an outbound call from general-purpose concurrency code.
func isNetworkPolicy(candidate *policy.Policy) bool {
	return candidate.Kind.Has(catalog.Protections) && !candidate.IsGenericSemaphore && !candidate.IsSelectTimeout
}

// isLocalOperation reports whether region provably makes no outbound call and sets up no database.
func isLocalOperation(region *callpath.Region) bool {
	hasUnknownCallback := len(region.CallbackPolicies) > 0
	// If the wrapper makes the call itself, the callback is only one of its helpers.
	wrapperCallsOut := !region.IsDirect && region.SurroundingEffects.Has(catalog.Outbound)
	return !hasUnknownCallback && !wrapperCallsOut && !region.EffectSet.Has(catalog.Outbound|catalog.Unknown|catalog.DatabaseSetup)
}

// mayRetryConflicts reports whether region has a retry that may repeat a transaction, or a compare-and-swap, after a conflict.
func mayRetryConflicts(region *callpath.Region) bool {
	retry := region.FindPolicy(catalog.Retry)
	if retry == nil {
		return false
	}
	features := region.EffectSet | region.SurroundingEffects | retry.PredicateEffects
	return features.Has(catalog.ChecksTxConflict|catalog.MayCompareAndSwap) || retry.PredicateEffects.Has(catalog.Unknown)
}
