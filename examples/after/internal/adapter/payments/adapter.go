// Package payments talks to the payment provider, under that system's one policy.
package payments

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/reslint/reslint/examples/after/internal/adapter/payments/paymentsapi"
	"github.com/reslint/reslint/examples/after/internal/adapter/porterr"
	"github.com/reslint/reslint/examples/after/internal/core/domain"
	"github.com/reslint/reslint/runtime/resilience"
)

// maxRateAge is how old a rate the shop is willing to show.
const maxRateAge = time.Hour

type Adapter struct {
	client *paymentsapi.ClientWithResponses
	policy *resilience.Policy

	mu    sync.Mutex
	rates map[string]cachedRate // holds only currencies that the provider trades
}

type cachedRate struct {
	perEuro float64
	at      time.Time
}

func New(baseURL string, httpClient *http.Client, policy *resilience.Policy) (*Adapter, error) {
	client, err := paymentsapi.NewClientWithResponses(baseURL, paymentsapi.WithHTTPClient(httpClient))
	if err != nil {
		return nil, err
	}
	return &Adapter{client: client, policy: policy, rates: map[string]cachedRate{}}, nil
}

// Charge may be retried because every attempt carries the same key.
func (a *Adapter) Charge(ctx context.Context, order domain.Order) error {
	params := &paymentsapi.CreateChargeParams{IdempotencyKey: order.ChargeKey()}
	response, err := resilience.CallIdempotent(ctx, a.policy, func(ctx context.Context) (*paymentsapi.CreateChargeResponse, error) {
		return a.client.CreateChargeWithResponse(ctx, params, toNewCharge(order))
	})
	if err != nil {
		return porterr.From(err)
	}
	return fromCharge(response)
}

// SendReceipt makes one attempt: nobody is waiting, so the retries are the task queue's.
func (a *Adapter) SendReceipt(ctx context.Context, key string, order domain.Order) error {
	params := &paymentsapi.SendReceiptParams{IdempotencyKey: key}
	response, err := resilience.Call(ctx, a.policy, func(ctx context.Context) (*paymentsapi.SendReceiptResponse, error) {
		return a.client.SendReceiptWithResponse(ctx, params, toNewReceipt(order))
	})
	if err != nil {
		return porterr.From(err)
	}
	if response.StatusCode() != http.StatusCreated {
		return porterr.Unexpected("send receipt", response.StatusCode())
	}
	return nil
}

// Rate falls back on the last rate seen, marked as stale. With none, it fails: it never makes one up.
func (a *Adapter) Rate(ctx context.Context, currency string) (domain.Rate, error) {
	response, err := resilience.Call(ctx, a.policy, func(ctx context.Context) (*paymentsapi.GetRateResponse, error) {
		return a.client.GetRateWithResponse(ctx, currency)
	})
	a.mu.Lock()
	defer a.mu.Unlock()
	if err != nil {
		if last, ok := a.rates[currency]; ok && time.Since(last.at) < maxRateAge {
			return domain.Rate{PerEuro: last.perEuro, Stale: true}, nil
		}
		return domain.Rate{}, porterr.From(err)
	}
	rate, err := fromRate(currency, response)
	if err == nil {
		a.rates[currency] = cachedRate{rate.PerEuro, time.Now()}
	}
	return rate, err
}
