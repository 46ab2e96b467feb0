// Package failsafeservice is the drill's baseline: the checkout of package after,
// with the same calls and idempotency keys, protected by failsafe-go. It takes
// only its settings from the runtime, and has only the routes that the drill calls.
package failsafeservice

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/reslint/reslint/examples/after"
	"github.com/reslint/reslint/examples/internal/web"
	"github.com/reslint/reslint/runtime/resilience"
)

var prices = map[string]int64{"tea": 450, "teapot": 2900}

type service struct {
	paymentsURL, customersURL string
	payments, customers       clients
}

// New builds the service from the RESILIENCE__ variables of the environment.
func New(paymentsURL, customersURL string) (http.Handler, error) {
	systems, err := resilience.Load[after.Systems]()
	if err != nil {
		return nil, err
	}
	s := &service{paymentsURL, customersURL, newClients(systems.Payments), newClients(systems.Customers)}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /products", func(w http.ResponseWriter, _ *http.Request) { web.JSON(w, http.StatusOK, prices) })
	mux.HandleFunc("PUT /orders/{id}", s.placeOrder)
	return mux, nil
}

func (s *service) placeOrder(w http.ResponseWriter, r *http.Request) {
	var order struct{ Customer, SKU string }
	if !web.Decode(w, r, &order) {
		return
	}
	if err := s.checkOut(r.Context(), r.PathValue("id"), order.Customer, prices[order.SKU]); err != nil {
		web.Error(w, http.StatusBadGateway, err.Error())
		return
	}
	web.JSON(w, http.StatusOK, order)
}

func (s *service) checkOut(ctx context.Context, orderID, customerID string, amountCents int64) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.customersURL+"/customers/"+url.PathEscape(customerID), nil)
	if err != nil {
		return err
	}
	customer, err := sendRequest(s.customers.retrying, request)
	if err != nil {
		return err
	}
	charge := map[string]any{"orderId": orderID, "customerId": customerID, "amountCents": amountCents}
	if err := s.postPayment(ctx, s.payments.retrying, "/charges", "charge-"+orderID, charge); err != nil {
		return err
	}
	// As in package after, an order that is paid succeeds without its receipt.
	receipt := map[string]any{"orderId": orderID, "email": customer["email"]}
	if err := s.postPayment(ctx, s.payments.singleAttempt, "/receipts", "receipt-"+orderID, receipt); err != nil {
		slog.WarnContext(ctx, "order is paid but not confirmed", "order", orderID, "error", err)
	}
	return nil
}

func (s *service) postPayment(ctx context.Context, client *http.Client, path, idempotencyKey string, body map[string]any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.paymentsURL+path, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header.Set("Idempotency-Key", idempotencyKey)
	_, err = sendRequest(client, request)
	return err
}

// sendRequest returns the JSON object of a 2xx response.
func sendRequest(client *http.Client, request *http.Request) (body map[string]string, err error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s %s: %s", request.Method, request.URL.Path, response.Status)
	}
	err = json.NewDecoder(response.Body).Decode(&body)
	return body, err
}
