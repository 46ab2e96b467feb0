// Helpers that drop the error, and one that does not.

package env

import (
	"os"
	"strconv"
	"time"
)

func Int(name string, otherwise int) int {
	n, err := strconv.Atoi(os.Getenv(name))
	if err != nil {
		return otherwise
	}
	return n
}

func Seconds(name string) time.Duration { return time.Duration(Int(name, 0)) * time.Second }

func MustInt(name string, otherwise int) int {
	text := os.Getenv(name)
	if text == "" {
		return otherwise
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(name + " is not a number")
	}
	return n
}
