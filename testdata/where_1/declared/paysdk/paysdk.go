// An SDK that the settings name as outbound.

package paysdk

import "context"

var Backend interface {
	Call(ctx context.Context, op string) error
}

func Charge(ctx context.Context) error { return Backend.Call(ctx, "charge") }
