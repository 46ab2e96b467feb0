package simulate

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// The HTTP status codes that simulations assume. They are declared here so that the linter does not link net/http.
const (
	StatusOK                  = 200
	StatusCreated             = 201
	StatusAccepted            = 202
	StatusNoContent           = 204
	StatusBadRequest          = 400
	StatusUnauthorized        = 401
	StatusForbidden           = 403
	StatusNotFound            = 404
	StatusUnprocessable       = 422
	StatusTooManyRequests     = 429
	StatusInternalServerError = 500
	StatusBadGateway          = 502
	StatusServiceUnavailable  = 503
	StatusGatewayTimeout      = 504

	// StatusOtherClientError stands for the 4xx codes that a function does not test individually.
	StatusOtherClientError = 418
	maxStatus              = 599
)

func isSuccessStatus(status int64) bool { return status/100 == StatusOK/100 }

// ComputeClientErrorResult returns the kind of error that fn returns for every 4xx response, or else for
// the common ones that it tests individually. It is summary.Independent if fn is nil or reads no status code.
func (s *Simulator) ComputeClientErrorResult(fn *source.FuncInfo) summary.ValueKind {
	switch {
	case fn == nil, !s.readsStatus(fn) && !s.HasStatusParam(fn):
		return summary.Independent
	case fn.IsImported():
		return fn.Summary.ClientErrorResult
	}
	mayBeError := func(kind summary.ValueKind) bool { return kind.IsError() || kind == summary.Indeterminate }

	general := s.simulateStatus(fn, StatusOtherClientError)
	if mayBeError(general) {
		notFound := s.simulateStatus(fn, StatusNotFound)
		// Treating 404 as an empty result is common, and does not contradict the general case.
		notFoundAgrees := notFound == general || notFound == summary.NilValue
		if !notFoundAgrees || s.simulateStatus(fn, StatusBadRequest) != general {
			return summary.Indeterminate
		}
		return general
	}
	for _, status := range []int64{StatusNotFound, StatusBadRequest, StatusForbidden, StatusUnprocessable} {
		if specific := s.simulateStatus(fn, status); mayBeError(specific) {
			return specific
		}
	}
	return general
}

// simulateStatus returns the kind of the last result of the local function fn for status, which it reads or receives.
func (s *Simulator) simulateStatus(fn *source.FuncInfo, status int64) summary.ValueKind {
	var args []abstractValue
	if index := s.findStatusParam(fn); index >= 0 {
		args = append(make([]abstractValue, index), newInteger(status, true))
	}
	result := s.simulateCall(query{fn: fn, Status: status, resultIndex: getLastResultIndex(fn)}, args)
	if result.dependsOnInput || result.kind.IsError() {
		return result.kind
	}
	return summary.Independent
}

// HasStatusParam reports whether fn converts an int parameter that holds an HTTP status code to an error.
func (s *Simulator) HasStatusParam(fn *source.FuncInfo) bool {
	if fn.IsImported() {
		return fn.Summary.HasStatusParam
	}
	return s.findStatusParam(fn) >= 0
}

// findStatusParam returns the index of the status code parameter of the local function fn, or -1.
func (s *Simulator) findStatusParam(fn *source.FuncInfo) int {
	if signature := fn.SSA.Signature; signature.Results().Len() != 1 || !typesutil.ReturnsError(signature) {
		return -1
	}
	// Such a function has another source for its error.
	if s.getSummary(fn).EffectSet.Has(catalog.Outbound | catalog.DatabaseAccess | catalog.ReadsStatusCode) {
		return -1
	}
	return slices.IndexFunc(fn.SSA.Params, func(param *ssa.Parameter) bool { return s.isStatusValue(param) })
}

// isStatusValue reports whether v is an int that holds an HTTP status code.
func (s *Simulator) isStatusValue(v ssa.Value) bool {
	return types.Identical(v.Type(), types.Typ[types.Int]) && s.isComparedWithStatus(v, map[ssa.Value]bool{})
}

// isComparedWithStatus reports whether v is compared with a status code, in its function or a local one that it is passed to.
func (s *Simulator) isComparedWithStatus(v ssa.Value, isVisited map[ssa.Value]bool) bool {
	isVisited[v] = true
	return slices.ContainsFunc(ssautil.ListReferrers(v), func(user ssa.Instruction) bool {
		call, ok := user.(*ssa.Call)
		if !ok {
			return hasStatusOperand(user)
		}
		helper, index := s.source.GetFunc(call.Call.StaticCallee()), slices.Index(call.Call.Args, v)
		return helper != nil && index >= 0 && !isVisited[helper.SSA.Params[index]] && s.isComparedWithStatus(helper.SSA.Params[index], isVisited)
	})
}

func hasStatusOperand(instr ssa.Instruction) bool {
	operation, ok := instr.(*ssa.BinOp)
	if !ok {
		return false
	}
	number, isConstant := ssautil.GetConstantNumber(operation.Y)
	return isConstant && number >= StatusOK && number <= maxStatus
}

// readsStatus reports whether fn, which may be nil, or one of its callees reads a status code.
func (s *Simulator) readsStatus(fn *source.FuncInfo) bool {
	return fn != nil && s.getSummary(fn).EffectSet.Has(catalog.ReadsStatusCode)
}

// simulateImportedCall derives the error of a function of another package from its summary.
func simulateImportedCall(imported *summary.Func, args []abstractValue, status int64) abstractValue {
	// The summary covers a status code argument, but no other argument that depends on the input.
	hasUnmodeledArgument := slices.ContainsFunc(args, func(arg abstractValue) bool {
		isStatus := imported.HasStatusParam && arg == newInteger(status, true)
		return arg.mayCarryFailure() && !isStatus
	})
	receivesOtherStatus := imported.HasStatusParam && !anyDependsOnInput(args...)
	switch {
	case hasUnmodeledArgument:
		return indeterminate
	case isSuccessStatus(status), imported.ClientErrorResult == summary.Independent, receivesOtherStatus:
		return nilValue
	case status == StatusBadRequest, status == StatusNotFound:
		return newTainted(imported.ClientErrorResult)
	}
	return newTainted(summary.PlainError)
}
