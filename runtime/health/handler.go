package health

import (
	"context"
	"encoding/json"
	"net/http"
	"time"
)

// optionalTimeout keeps a hung optional system from costing the service its
// readiness: Kubernetes waits one second for the response by default.
const optionalTimeout = 500 * time.Millisecond

type report struct {
	Status  string         `json:"status"`
	Systems []systemReport `json:"systems"`
}

type systemReport struct {
	System    string    `json:"system"`
	Status    string    `json:"status"`
	Optional  bool      `json:"optional,omitempty"`
	CheckedAt time.Time `json:"checked_at,omitzero"`
}

// Handler responds to readiness requests with the status of each system as JSON:
// 200 if all but the [Optional] ones are up, else 503. Why a system is down goes
// to the log only, since the endpoint may be public. An optional system whose
// probe does not finish in time is "unknown", unless the probe before it failed.
func Handler(checks ...*Check) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		optionalContext, cancel := context.WithTimeout(r.Context(), optionalTimeout)
		defer cancel()
		// Start the probes that are due, so that they run side by side.
		runs := make([]*probeRun, len(checks))
		for i, check := range checks {
			runs[i] = check.getOrStartRun()
		}
		for i, check := range checks {
			if check.isOptional {
				runs[i].waitForResult(optionalContext)
			} else {
				runs[i].waitForResult(r.Context())
			}
		}
		code, body := http.StatusOK, report{Status: "up", Systems: []systemReport{}}
		for i, check := range checks {
			system := describeSystem(check, runs[i])
			if system.Status != "up" && !check.isOptional {
				code, body.Status = http.StatusServiceUnavailable, "down"
			}
			body.Systems = append(body.Systems, system)
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(code)
		_ = json.NewEncoder(w).Encode(body) // fails only if the client has disconnected
	})
}

func describeSystem(check *Check, run *probeRun) systemReport {
	system := systemReport{System: check.system, Status: "unknown", Optional: check.isOptional}
	result := run.previous
	if run.hasResult() {
		result = run.result
	}
	switch {
	case result.Err != nil:
		system.Status, system.CheckedAt = "down", result.CheckedAt.UTC()
	case run.hasResult():
		system.Status, system.CheckedAt = "up", result.CheckedAt.UTC()
	}
	return system
}
