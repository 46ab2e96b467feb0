package mapview

import (
	"bufio"
	"time"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/output"
)

// jsonVersion changes only if a field is removed or changes its meaning.
const jsonVersion = 1

type jsonMap struct {
	Version     int                 `json:"version"`
	Summary     jsonSummary         `json:"summary"`
	Systems     []jsonSystem        `json:"systems"`
	EntryPoints []jsonEntryPoint    `json:"entryPoints"`
	Unchecked   []callmap.Unchecked `json:"unchecked"`
	Errors      []string            `json:"errors,omitempty"`
}

type jsonSummary struct {
	callCounts
	// ProtectedShare is that of the checked calls. It is null without any.
	ProtectedShare *float64 `json:"protectedShare"`
}

type jsonSystem struct {
	Name    string      `json:"name"`
	Kind    string      `json:"kind"`
	Summary jsonSummary `json:"summary"`
	Calls   []jsonCall  `json:"calls"`
}

type jsonCall struct {
	Method    string        `json:"method"`
	Callee    string        `json:"callee"`
	Package   string        `json:"package"`
	Function  string        `json:"function"`
	File      string        `json:"file"`
	Line      int           `json:"line"`
	Column    int           `json:"column"`
	Protected callmap.Cover `json:"protected"`
	Timeout   callmap.Layer `json:"timeout"`
	Breaker   callmap.Layer `json:"breaker"`
	Bulkhead  callmap.Layer `json:"bulkhead"`
	Retry     callmap.Layer `json:"retry"`
	// The bounds are a number, "unlimited" or "unknown", so that none can be misread as zero.
	MaxAttempts    any `json:"maxAttempts"`
	MaxWaitSeconds any `json:"maxWaitSeconds"`
}

type jsonEntryPoint struct {
	Name     string           `json:"name"`
	Kind     string           `json:"kind"`
	Route    string           `json:"route,omitempty"`
	Binary   string           `json:"binary,omitempty"`
	Package  string           `json:"package"`
	Function string           `json:"function"`
	File     string           `json:"file"`
	Line     int              `json:"line"`
	Systems  []jsonDependency `json:"systems"`
}

type jsonDependency struct {
	Name           string         `json:"name"`
	Kind           string         `json:"kind"`
	CallCount      int            `json:"calls"`
	Protected      callmap.Cover  `json:"protected"`
	MaxAttempts    any            `json:"maxAttempts"`
	MaxWaitSeconds any            `json:"maxWaitSeconds"`
	Impact         callmap.Impact `json:"impact"`
}

func writeJSON(w *bufio.Writer, v *view) error {
	document := jsonMap{
		Version: jsonVersion, Summary: newJSONSummary(v.Total), Systems: []jsonSystem{}, EntryPoints: []jsonEntryPoint{},
		Unchecked: append([]callmap.Unchecked{}, v.Unchecked...), Errors: v.Errors,
	}
	for _, system := range v.Systems {
		calls := make([]jsonCall, len(system.Calls))
		for i, c := range system.Calls {
			calls[i] = jsonCall{
				Method: formatMethod(c), Callee: c.Callee, Package: c.Package, Function: c.Function,
				File: c.File, Line: c.Line, Column: c.Column, Protected: c.Protected,
				Timeout: c.Timeout, Breaker: c.Breaker, Bulkhead: c.Bulkhead, Retry: c.Retry,
				MaxAttempts:    encodeBound(c.Attempts, c.Attempts.Value),
				MaxWaitSeconds: encodeBound(c.Wait, c.Wait.Value.Seconds()),
			}
		}
		document.Systems = append(document.Systems, jsonSystem{system.Name, system.Kind, newJSONSummary(system.Total), calls})
	}
	for _, entry := range v.EntryPoints {
		document.EntryPoints = append(document.EntryPoints, newJSONEntryPoint(entry))
	}
	return output.EncodeJSON(w, document)
}

func newJSONEntryPoint(entry *entryPoint) jsonEntryPoint {
	systems := make([]jsonDependency, len(entry.Dependencies))
	for i, d := range entry.Dependencies {
		systems[i] = jsonDependency{
			Name: d.System, Kind: formatKind(d.Internal), CallCount: d.CallCount, Protected: d.Protected, Impact: d.Impact,
			MaxAttempts: encodeBound(d.Attempts, d.Attempts.Value), MaxWaitSeconds: encodeBound(d.Wait, d.Wait.Value.Seconds()),
		}
	}
	return jsonEntryPoint{
		Name: entry.Name, Kind: entry.Kind, Route: entry.Route, Binary: entry.Binary,
		Package: entry.Package, Function: entry.Function, File: entry.File, Line: entry.Line, Systems: systems,
	}
}

func newJSONSummary(t callCounts) jsonSummary {
	if t.Calls == 0 {
		return jsonSummary{}
	}
	return jsonSummary{t, new(float64(t.Protected) / float64(t.Calls))}
}

func encodeBound[T int64 | time.Duration](bound callmap.Bound[T], number any) any {
	switch {
	case bound.Unlimited:
		return unlimited
	case !bound.Known:
		return unknown
	}
	return number
}
