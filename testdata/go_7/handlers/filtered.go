// Breakers that filter the caller's faults, may do so, or never see one.

package handlers

import (
	"context"
	"net/http"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
)

func serve(ask func(context.Context) (int, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if code, err := ask(r.Context()); err == nil {
			w.WriteHeader(code)
		}
	}
}

func Excluded() http.HandlerFunc {
	cb := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "upstream", IsExcluded: callersFault})
	return func(_ http.ResponseWriter, r *http.Request) {
		_, _ = cb.Execute(func() (int, error) { return lenient(r.Context()) })
	}
}

func Successful() http.HandlerFunc {
	var st gobreaker.Settings
	st.IsSuccessful = func(err error) bool { return err == nil || callersFault(err) }
	cb := gobreaker.NewCircuitBreaker[int](st)
	return func(http.ResponseWriter, *http.Request) { _, _ = cb.Execute(strict) }
}

func Handled() http.HandlerFunc {
	cb := circuitbreaker.NewBuilder[int]().HandleIf(func(_ int, err error) bool { return err != nil && !callersFault(err) }).Build()
	return func(http.ResponseWriter, *http.Request) { _, _ = failsafe.With[int](cb).Get(strict) }
}

func UnknownPredicate(ok func(error) bool) http.HandlerFunc {
	cb := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "upstream", IsSuccessful: ok})
	return func(http.ResponseWriter, *http.Request) { _, _ = cb.Execute(strict) }
}

func UnknownSettings(st gobreaker.Settings) http.HandlerFunc {
	cb := gobreaker.NewCircuitBreaker[int](st)
	return func(http.ResponseWriter, *http.Request) { _, _ = cb.Execute(strict) }
}

func Detached() http.HandlerFunc {
	cb := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Name: "upstream"})
	return func(_ http.ResponseWriter, r *http.Request) {
		_, _ = cb.Execute(func() (int, error) { return lenient(context.WithoutCancel(r.Context())) })
	}
}

func Runtime(cfg resilience.Config) (http.HandlerFunc, error) {
	policy, err := resilience.New(cfg)
	if err != nil {
		return nil, err
	}
	return serve(func(ctx context.Context) (int, error) { return resilience.Call(ctx, policy, lenient) }), nil
}
