package payments

import (
	"fmt"
	"net/http"

	"github.com/reslint/reslint/examples/after/internal/adapter/payments/paymentsapi"
	"github.com/reslint/reslint/examples/after/internal/adapter/porterr"
	"github.com/reslint/reslint/examples/after/internal/core/domain"
	"github.com/reslint/reslint/examples/after/internal/core/port"
)

func toNewCharge(order domain.Order) paymentsapi.NewCharge {
	return paymentsapi.NewCharge{OrderId: order.ID, CustomerId: order.CustomerID, AmountCents: order.AmountCents}
}

func toNewReceipt(order domain.Order) paymentsapi.NewReceipt {
	return paymentsapi.NewReceipt{OrderId: order.ID, Email: order.Email}
}

func fromCharge(response *paymentsapi.CreateChargeResponse) error {
	if response.StatusCode() == http.StatusConflict {
		return domain.ErrConflict
	}
	if response.JSON201 == nil {
		return porterr.Unexpected("create charge", response.StatusCode())
	}
	switch response.JSON201.Status {
	case paymentsapi.Paid:
		return nil
	case paymentsapi.Declined:
		return domain.ErrDeclined
	default:
		return fmt.Errorf("%w: unknown charge status %q", port.ErrFailed, response.JSON201.Status)
	}
}

func fromRate(currency string, response *paymentsapi.GetRateResponse) (domain.Rate, error) {
	if response.StatusCode() == http.StatusNotFound {
		return domain.Rate{}, fmt.Errorf("currency %q: %w", currency, domain.ErrNotFound)
	}
	if response.JSON200 == nil {
		return domain.Rate{}, porterr.Unexpected("get rate", response.StatusCode())
	}
	return domain.Rate{PerEuro: response.JSON200.PerEuro}, nil
}
