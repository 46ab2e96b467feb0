package redact_test

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/runtime/internal/redact"
)

func TestNoPartOfAURLButItsOriginReachesTheText(t *testing.T) {
	for _, address := range []string{
		"https://bot.test/bot123:SECRET/sendMessage",
		"https://hooks.test/services/T0/B0/SECRET",
		"https://api.test/v1?key=SECRET#SECRET",
		"https://SECRET@api.test",
		"amqp://user:SECRET/SECRET@broker.test:5672/",
		"redis://:SECRET#SECRET@cache.test:6379",
		"postgres://user:SECRET?SECRET@db.test/orders",
		"postgres://user:12345/SECRET@db.test/orders",
		"postgres://user:SECRET@SECRET@db.test",
		"postgres://user:SECRET SECRET@db.test",
		"mongodb+srv://user:SECRET@a.test,b.test/orders",
		"https://[::1]:8443/SECRET",
	} {
		for _, err := range []error{
			&url.Error{Op: "Post", URL: address, Err: io.EOF},
			fmt.Errorf("Post %q: EOF", address),
			fmt.Errorf("dial %s: EOF", address),
			fmt.Errorf("dial (%s) and '%[1]s': EOF", address),
		} {
			text := redact.Text(err)
			assert.NotContains(t, text, "SECRET")
			assert.Regexp(t, "EOF$", text, "the cause stays")
			assert.Equal(t, text, redact.Text(errors.New(text)), "Text is idempotent")
		}
	}
}

func TestURLKeepsTheOrigin(t *testing.T) {
	for address, expected := range map[string]string{
		"https://user:secret@api.test:8443/v1": "https://api.test:8443/...",
		"https://api.test/":                    "https://api.test/",
		"api.test:443":                         "api.test:443",
		"kafka://a.test:9092,b.test:9092":      "kafka://a.test:9092,b.test:9092",
	} {
		assert.Equal(t, expected, redact.URL(address))
	}
}
