// The project's own constructor.

package guard

import "github.com/failsafe-go/failsafe-go/bulkhead"

func NewBulkhead(size int) bulkhead.Bulkhead[any] { return bulkhead.New[any](uint(size)) }
