package envx

import (
	"os"
)

func Get[T any](key string, def T, parse func(string) (T, error)) T {
	if v, err := parse(os.Getenv(key)); err == nil {
		return v
	}
	return def
}
