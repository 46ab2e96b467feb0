package guard

import "context"

type pool struct{}

// Run protects nothing, unless the settings say that it does.
func (pool) Run(ctx context.Context, fn func(context.Context) error) error { return fn(ctx) }

// Do is known to other packages only through its fact.
func Do(ctx context.Context, fn func(context.Context) error) error { return pool{}.Run(ctx, fn) }
