package durationmethod

import (
	"time"

	"github.com/afex/hystrix-go/hystrix"
)

func Configure(name string) {
	timeout, sleep := 15*time.Second, 5*time.Second
	hystrix.ConfigureCommand(name, hystrix.CommandConfig{
		Timeout:     int(timeout.Nanoseconds()) / 1e6, // want "R-RES-TO-2"
		SleepWindow: int(sleep.Milliseconds()),
	})
}
