// Package domain holds the shop's own types.
package domain

import "errors"

var (
	ErrInvalid  = errors.New("invalid")
	ErrNotFound = errors.New("not found")
	ErrDeclined = errors.New("the payment was declined")
	ErrConflict = errors.New("this id belongs to a different order")
)

// Prices is the catalogue, in euro cents by SKU.
var Prices = map[string]int64{"tea": 450, "teapot": 2900}

type Customer struct {
	ID, Email string
}

// Rate is what one euro buys of a currency.
type Rate struct {
	PerEuro float64
	Stale   bool // cached, because the call to the provider failed
}

// Price is an amount in the cents of some currency.
type Price struct {
	Cents int64 `json:"cents"`
	Stale bool  `json:"stale"`
}

type Status string

const (
	Paid      Status = "paid"
	Confirmed Status = "confirmed" // the receipt has been sent
)

type Order struct {
	ID          string `json:"id"`
	CustomerID  string `json:"customer"`
	Email       string `json:"-"`
	SKU         string `json:"sku"`
	AmountCents int64  `json:"amountCents"`
	Status      Status `json:"status"`
}

// ChargeKey is the idempotency key of the order's payment. It depends on the
// order alone, so it survives retries, repeated requests and restarts.
func (o Order) ChargeKey() string { return "charge-" + o.ID }

// ReceiptKey is the same for the order's receipt.
func (o Order) ReceiptKey() string { return "receipt-" + o.ID }
