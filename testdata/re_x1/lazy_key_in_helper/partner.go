package partner

import (
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/google/uuid"
)

type Payment struct{ Key string }

func ensureKey(payment *Payment) {
	if payment.Key == "" {
		payment.Key = uuid.NewString()
	}
}

func replaceKey(payment *Payment) { payment.Key = uuid.NewString() }

func send(key string) error {
	req, err := http.NewRequest(http.MethodPost, "https://payments.example/charges", nil)
	if err != nil {
		return err
	}
	req.Header.Set("Idempotency-Key", key)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func GenerateKeyOnce(payment *Payment) error {
	return retry.Do(func() error {
		ensureKey(payment)
		return send(payment.Key)
	})
}

func GenerateKeyInEachAttempt(payment *Payment) error {
	return retry.Do(func() error { // want "R-RES-RE-X1"
		replaceKey(payment)
		return send(payment.Key)
	})
}
