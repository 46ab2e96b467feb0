package health_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/reslint/reslint/runtime/health"
	"github.com/reslint/reslint/runtime/resilience"
)

func Example() {
	bank := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer bank.Close()
	systems, err := resilience.Load[struct{ Sber resilience.Config }](resilience.FromMap(nil))
	if err != nil {
		log.Fatal(err)
	}
	client, mux := resilience.NewHTTPClient(systems.Sber), http.NewServeMux()

	check, err := health.NewCheck(systems.Sber, health.Get(client, bank.URL+"/health"))
	if err != nil {
		log.Fatal(err)
	}
	mux.Handle("GET /readyz", health.Handler(check))

	recorder := httptest.NewRecorder()
	mux.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/readyz", nil))
	fmt.Println(recorder.Code)
	// Output: 200
}
