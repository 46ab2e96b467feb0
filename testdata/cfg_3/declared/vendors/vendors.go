// The name must be that of the system in the type's directive.

package vendors

import "github.com/sony/gobreaker/v2"

//reslint:system tax
type Tax struct {
	cb *gobreaker.CircuitBreaker[any]
}

func NewTax() *Tax {
	return &Tax{cb: gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "tax"})}
}

//reslint:system sms
type SMS struct {
	cb *gobreaker.CircuitBreaker[any]
}

func NewSMS() *SMS {
	return &SMS{cb: gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "tax"})} // want "R-RES-CFG-3"
}
