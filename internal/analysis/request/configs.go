package request

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// readDefaultedConfig reads the struct config, which has the presets of spec unless it is a literal.
func (r *Reader) readDefaultedConfig(options *Options, config *term.Term, spec *catalog.SymbolSpec) {
	alternatives := r.terms.ResolveAlternatives(config)
	mayBeLoaded := func(t *term.Term) bool {
		return t.Op != term.OpZero && t.Op != term.OpObject || t.Is(term.MayBeClobbered)
	}
	if !slices.ContainsFunc(alternatives, mayBeLoaded) {
		for _, preset := range spec.Presets {
			options.set(preset.Role, term.Zero, spec)
		}
	}
	for _, alternative := range alternatives {
		r.readFields(options, alternative)
	}
}

// maxGRPCAttempts is the limit that gRPC puts on the maxAttempts of a service config.
const maxGRPCAttempts = 5

// methodConfig is the part of a gRPC service config that applies to the methods in Name.
type methodConfig struct {
	Name        []struct{ Method string }
	Timeout     string
	RetryPolicy *struct {
		MaxAttempts, BackoffMultiplier float64
		InitialBackoff, MaxBackoff     string
	}
}

// readServiceConfig reads the retry and the timeout of a gRPC service config. An entry for a whole service is
// taken to apply to each call on the connection.
func (r *Reader) readServiceConfig(options *Options, config *term.Term, spec *catalog.SymbolSpec) {
	var parsed struct{ MethodConfig []methodConfig }
	text := r.terms.Resolve(config)
	isKnown := text.Op == term.OpText && json.Unmarshal([]byte(text.Text), &parsed) == nil
	if isKnown && len(parsed.MethodConfig) == 0 {
		return
	}
	coversService := func(name struct{ Method string }) bool { return name.Method == "" }
	if !isKnown || len(parsed.MethodConfig) > 1 || !slices.ContainsFunc(parsed.MethodConfig[0].Name, coversService) {
		options.set(catalog.Transport, term.Unknown, spec)
		options.Traits |= catalog.MayRetry
		return
	}
	setDuration := func(role catalog.Role, text string) {
		if duration, err := time.ParseDuration(text); err == nil {
			options.set(role, term.NewNumber(float64(duration)), spec)
		}
	}
	setDuration(catalog.CallTimeout, parsed.MethodConfig[0].Timeout)
	if retry := parsed.MethodConfig[0].RetryPolicy; retry != nil {
		options.set(catalog.Attempts, term.NewNumber(min(retry.MaxAttempts, maxGRPCAttempts)), spec)
		options.set(catalog.BackoffFactor, term.NewNumber(retry.BackoffMultiplier), spec)
		setDuration(catalog.Delay, retry.InitialBackoff)
		setDuration(catalog.MaxDelay, retry.MaxBackoff)
	}
}
