// Core types with the same shape as the generated ones.

package domain

type (
	Status string
	ID     string
	Cents  int64
)

const (
	Unknown Status = "unknown"
	Due     Status = "due"
	Done    Status = "done"
)

type Money struct {
	Amount   int64
	Currency string
}
