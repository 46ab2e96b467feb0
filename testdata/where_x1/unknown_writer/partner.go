package partner

import (
	"encoding/json"
	"fmt"
	"github.com/avast/retry-go/v4"
	"io"
)

func Emit(w io.Writer, v any) error {
	return retry.Do(func() error { return json.NewEncoder(w).Encode(v) })
}

func Line(w io.Writer, s string) error {
	return retry.Do(func() error { _, err := fmt.Fprintln(w, s); return err })
}
