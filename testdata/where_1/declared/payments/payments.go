// SDKs and policies from the settings count like the built-in ones.

package payments

import (
	"context"

	"example.com/fixtures/where_1/declared/mesh"
	"example.com/fixtures/where_1/declared/paysdk"
)

func Bare(ctx context.Context) error {
	return paysdk.Charge(ctx) // want "R-RES-WHERE-1"
}

func Guarded(ctx context.Context) error { return mesh.Run(func() error { return paysdk.Charge(ctx) }) }

func Partly(ctx context.Context) error {
	return mesh.Bound(func() error {
		return paysdk.Charge(ctx) // want "R-RES-WHERE-1"
	})
}
