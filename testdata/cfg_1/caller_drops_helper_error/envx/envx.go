package envx

import (
	"os"
	"time"
)

func Duration(key string) (time.Duration, error) { return time.ParseDuration(os.Getenv(key)) }
