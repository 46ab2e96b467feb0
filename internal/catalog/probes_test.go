package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/catalog"
)

func TestProbeRoutes(t *testing.T) {
	liveness := []string{"/livez", "GET /livez", "/liveness/", "/live", "/health/live", "/shop/healthz/live", "/-/live", "/shop/liveness", "GET /live/{$}"}
	otherProbes := []string{"/healthz", "/health", "/readyz", "/ready", "/api/v1/ready", "/ping", "/_health", "/shop/readiness"}
	applicationRoutes := []string{"/videos/live", "/orders/{id}/ready", "POST /ready", "POST /liveness", "/patients/:id/health", "/olive", "/go-live", ""}
	for _, route := range liveness {
		assert.True(t, catalog.LivenessRoute.MatchString(route), route)
		assert.True(t, catalog.ProbeRoute.MatchString(route), route)
	}
	for _, route := range otherProbes {
		assert.False(t, catalog.LivenessRoute.MatchString(route), route)
		assert.True(t, catalog.ProbeRoute.MatchString(route), route)
	}
	for _, route := range applicationRoutes {
		assert.False(t, catalog.LivenessRoute.MatchString(route), route)
		assert.False(t, catalog.ProbeRoute.MatchString(route), route)
	}
}
