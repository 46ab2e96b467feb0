package service

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/catalog"
)

// mergeRegions adds the linked regions beside the local ones. Every region at one location gets the effects of all
// its instances, so an operation is local only if it is in each.
func (m *merger) mergeRegions() {
	local := map[location][]*callpath.Region{}
	for _, pkg := range m.packages {
		for _, region := range pkg.Regions {
			local[locate(region.Range)] = append(local[locate(region.Range)], region)
		}
	}
	effects := map[location]catalog.EffectSet{}
	var linked []*callpath.Region
	for _, binary := range m.Binaries {
		for _, region := range binary.Regions {
			effects[locate(region.Range)] |= region.EffectSet
			linked = append(linked, region)
		}
		for _, site := range binary.RequestPathPolicies {
			for _, region := range local[locate(site)] {
				region.IsOnRequestPath = true
			}
		}
	}
	for _, region := range linked {
		key := locate(region.Range)
		region.EffectSet = effects[key]
		for _, own := range local[key] {
			// What the package resolves by itself holds in every binary.
			isComplete := !own.EffectSet.Has(catalog.Unknown | catalog.DatabaseAccess)
			if isComplete {
				region.EffectSet |= own.EffectSet
			}
			own.EffectSet = own.EffectSet&^catalog.Unknown | region.EffectSet
			copyLocalProperties(region, own)
		}
		m.getPackage(region.Range).Regions = append(m.getPackage(region.Range).Regions, region)
	}
	// A linked region locates the breaker that a linked handler reaches in another package.
	for _, pkg := range m.packages {
		pkg.ImportedBreakers = slices.DeleteFunc(pkg.ImportedBreakers, func(region *callpath.Region) bool { return m.hasRun(region.In) })
	}
}

// copyLocalProperties gives linked what only the code of its operation shows.
func copyLocalProperties(linked, local *callpath.Region) {
	linked.ClientErrorResult, linked.AcceptsNotFound, linked.IsInJob = local.ClientErrorResult, local.AcceptsNotFound, local.IsInJob
	linked.PredicateAcceptsClientErrors, linked.RepeatsOnlyRejections = local.PredicateAcceptsClientErrors, local.RepeatsOnlyRejections
	linked.IsPolling, linked.IsComposed = local.IsPolling, local.IsComposed
	linked.WaitsForMemory = local.WaitsForMemory
	linked.SurroundingEffects |= local.SurroundingEffects
	linked.CallbackPolicies = append(linked.CallbackPolicies, local.CallbackPolicies...)
	// A policy is reported where the package creates it, even if a helper of another package calls the library.
	for _, linkedPolicy := range linked.Policies {
		if own := local.FindPolicy(linkedPolicy.Kind); own != nil && own.Creation.Pos.IsValid() {
			linkedPolicy.Creation = own.Creation
		}
	}
	if len(local.Calls) > 0 {
		linked.IgnoresStatus = local.IgnoresStatus
	}
}

// dropRefutedRetriedCalls removes what a package infers by merging the instances of a decorator, if no instance repeats such a call.
func (m *merger) dropRefutedRetriedCalls() {
	// methods lists the HTTP methods that each linked retry repeats. An empty one may be any.
	methods := map[location][]string{}
	for _, binary := range m.Binaries {
		for _, region := range binary.Regions {
			if region.IsInClient || region.FindPolicy(catalog.Retry) == nil {
				continue
			}
			key := locate(region.Range)
			for _, call := range region.Calls {
				methods[key] = append(methods[key], call.Method)
			}
			if isIncomplete := len(binary.Unchecked) > 0 && region.EffectSet.Has(catalog.Unknown); isIncomplete {
				methods[key] = append(methods[key], "")
			}
		}
	}
	for _, pkg := range m.packages {
		pkg.RetriedCalls = slices.DeleteFunc(pkg.RetriedCalls, func(retried *callpath.RetriedCall) bool {
			repeated := methods[locate(retried.Range)]
			return retried.Method != "" && len(repeated) > 0 && !slices.Contains(repeated, "") && !slices.Contains(repeated, retried.Method)
		})
	}
}

func (m *merger) mergeRetriedCalls() {
	isReported := map[location]bool{}
	for _, pkg := range m.packages {
		for _, retried := range pkg.RetriedCalls {
			if retried.Method != "" {
				isReported[locate(retried.Range)] = true
			}
		}
	}
	for _, binary := range m.Binaries {
		for _, retried := range binary.RetriedCalls {
			if !slices.ContainsFunc(retried.Callers, func(caller ref.Range) bool { return isReported[locate(caller)] }) {
				m.getPackage(retried.Range).RetriedCalls = append(m.getPackage(retried.Range).RetriedCalls, retried.RetriedCall)
			}
		}
	}
}
