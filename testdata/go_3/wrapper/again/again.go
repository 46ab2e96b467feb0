// A project's own generic retry.

package again

import "github.com/avast/retry-go/v4"

func Get[T any](fn func() (T, error)) (T, error) { return retry.DoWithData(fn) }
