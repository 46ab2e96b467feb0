package manyreturns

import (
	"fmt"
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type Auth struct {
	breaker *gobreaker.CircuitBreaker[bool]
	client  *http.Client
}

func (a *Auth) Long(req *http.Request) (bool, error) { // want "R-RES-CB-6"
	if a.breaker == nil {
		return a.long(req)
	}
	return a.breaker.Execute(func() (bool, error) { return a.long(req) })
}

func (a *Auth) Short(req *http.Request) (bool, error) { // want "R-RES-CB-6"
	if a.breaker == nil {
		return a.short(req)
	}
	return a.breaker.Execute(func() (bool, error) { return a.short(req) })
}

func (a *Auth) long(req *http.Request) (bool, error) {
	resp, err := a.client.Do(req)
	if err != nil {
		return false, err
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case 500:
		return false, fmt.Errorf("status 500")
	case 501:
		return false, fmt.Errorf("status 501")
	case 502:
		return false, fmt.Errorf("status 502")
	case 503:
		return false, fmt.Errorf("status 503")
	case 504:
		return false, fmt.Errorf("status 504")
	case 505:
		return false, fmt.Errorf("status 505")
	case 506:
		return false, fmt.Errorf("status 506")
	case 507:
		return false, fmt.Errorf("status 507")
	case 508:
		return false, fmt.Errorf("status 508")
	}
	return true, nil
}

func (a *Auth) short(req *http.Request) (bool, error) {
	resp, err := a.client.Do(req)
	if err != nil {
		return false, err
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case 500:
		return false, fmt.Errorf("status 500")
	}
	return true, nil
}
