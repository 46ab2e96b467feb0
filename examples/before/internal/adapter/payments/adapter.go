// Package payments talks to the payment provider.
package payments

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/sony/gobreaker/v2"

	"github.com/reslint/reslint/examples/before/internal/adapter/payments/paymentsapi"
	"github.com/reslint/reslint/examples/before/internal/core/domain"
)

type Adapter struct {
	client     guardedClient
	retryDelay time.Duration
}

func New(baseURL string) (*Adapter, error) {
	client, err := paymentsapi.NewClientWithResponses(baseURL, paymentsapi.WithHTTPClient(&http.Client{Timeout: 30 * time.Second}))
	if err != nil {
		return nil, err
	}
	delayMS, _ := strconv.Atoi(os.Getenv("PAYMENTS_RETRY_DELAY_MS"))
	return &Adapter{client: guardedClient{client}, retryDelay: time.Duration(delayMS) * time.Millisecond}, nil
}

// Charge takes the order's amount from its customer.
func (a *Adapter) Charge(ctx context.Context, order domain.Order) (domain.Status, error) {
	breaker := gobreaker.NewCircuitBreaker[*paymentsapi.Charge](gobreaker.Settings{
		Name:        "payments",
		Timeout:     30 * time.Second,
		ReadyToTrip: func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= 5 },
	})
	body := paymentsapi.NewCharge{OrderId: order.ID, CustomerId: order.CustomerID, AmountCents: order.AmountCents}
	charge, err := retry.DoWithData(func() (*paymentsapi.Charge, error) {
		return breaker.Execute(func() (*paymentsapi.Charge, error) {
			response, err := a.client.CreateChargeWithResponse(ctx, body)
			if err != nil {
				return nil, err
			}
			if response.JSON201 == nil {
				return nil, fmt.Errorf("charge: status %d", response.StatusCode())
			}
			return response.JSON201, nil
		})
	}, retry.Context(ctx), retry.Attempts(3), retry.Delay(a.retryDelay))
	if err != nil {
		return "", err
	}
	return domain.Status(charge.Status), nil
}

// SendReceipt keeps trying, because every customer must get a receipt.
func (a *Adapter) SendReceipt(ctx context.Context, orderID, email string) error {
	return retry.Do(func() error {
		response, err := a.client.SendReceiptWithResponse(ctx, paymentsapi.NewReceipt{OrderId: orderID, Email: email})
		if err != nil {
			return err
		}
		if response.StatusCode() != http.StatusCreated {
			return fmt.Errorf("receipt: status %d", response.StatusCode())
		}
		return nil
	}, retry.Context(ctx), retry.Attempts(12), retry.Delay(time.Second))
}

// Rate is the exchange rate from euros to currency.
func (a *Adapter) Rate(ctx context.Context, currency string) (*paymentsapi.Rate, error) {
	response, err := a.client.GetRateWithResponse(ctx, currency)
	if err != nil {
		return nil, err
	}
	if response.JSON200 == nil {
		return nil, fmt.Errorf("rate: status %d", response.StatusCode())
	}
	return response.JSON200, nil
}
