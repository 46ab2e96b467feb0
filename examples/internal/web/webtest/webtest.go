// Package webtest sends requests to the example services in tests.
package webtest

import (
	"net/http"
	"net/http/httptest"
	"strings"
)

// Do hands one request to service and returns the status and body of its response.
func Do(service http.Handler, method, path, body string) (int, string) {
	response := httptest.NewRecorder()
	service.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(body)))
	return response.Code, response.Body.String()
}

// Order places an order for tea.
func Order(service http.Handler, id, customer string) (int, string) {
	return Do(service, http.MethodPut, "/orders/"+id, `{"customer":"`+customer+`","sku":"tea"}`)
}
