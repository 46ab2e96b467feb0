package droppedrefusal

import (
	"errors"
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type Users struct {
	breaker *gobreaker.CircuitBreaker[bool]
	client  *http.Client
}

func (u *Users) Exists(req *http.Request) (bool, error) {
	found, _ := u.breaker.Execute(func() (bool, error) {
		resp, err := u.client.Do(req)
		if err != nil {
			return false, err
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return false, errors.New("bad status")
		}
		return true, nil
	})
	return found, nil // want "R-RES-FB-X2"
}
