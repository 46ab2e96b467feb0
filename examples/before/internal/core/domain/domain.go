// Package domain holds the shop's own types.
package domain

import "errors"

var ErrNotFound = errors.New("not found")

type Status string

const (
	Paid      Status = "paid"
	Confirmed Status = "confirmed"
)

type Order struct {
	ID          string `json:"id"`
	CustomerID  string `json:"customer"`
	AmountCents int64  `json:"amountCents"`
	Status      Status `json:"status"`
}

// Prices is the catalogue, in euro cents by SKU.
var Prices = map[string]int64{"tea": 450, "teapot": 2900}
