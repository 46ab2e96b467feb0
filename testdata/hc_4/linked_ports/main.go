// Only the linker sees what stands behind the ports. findings.golden has its findings for this and the other request-path rules.
package main

import (
	"database/sql"
	"net/http"
	"time"

	"example.com/fixtures/hc_4/linked_ports/adapters"
	"example.com/fixtures/hc_4/linked_ports/web"
)

func main() {
	db, _ := sql.Open("pgx", "")
	store := &adapters.Store{DB: db}
	pager := &adapters.Pager{Client: &http.Client{Timeout: 2 * time.Minute}}
	mux := http.NewServeMux()
	mux.Handle("GET /livez", &web.Probe{Checker: store})
	mux.Handle("GET /readyz", &web.Probe{Checker: pager})
	mux.Handle("GET /cache/livez", &web.CacheProbe{Checker: &adapters.Cache{}})
	mux.Handle("GET /pool/livez", &web.PoolProbe{Pool: db})
	mux.HandleFunc("GET /func/livez", web.NewFuncProbe(store.Check))
	http.ListenAndServe("localhost:8080", mux)
}
