package reauth

import (
	"errors"
	"fmt"
	"net/http"
)

var errExpired = errors.New("token expired")

type Vault struct {
	client *http.Client
	token  string
}

func (v *Vault) login() error {
	resp, err := v.client.PostForm("https://id.example/token", nil)
	if err != nil {
		return err
	}
	v.token = resp.Header.Get("Token")
	return resp.Body.Close()
}

func (v *Vault) read() error {
	resp, err := v.client.Get("https://vault.example/secret")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusUnauthorized {
		return errExpired
	}
	return nil
}

func (v *Vault) Read() error {
	left := 1
	for { // The repeated call is a GET; a failed login leaves the loop
		if err := v.ensure(); err != nil {
			return fmt.Errorf("login: %w", err)
		}
		err := v.read()
		if errors.Is(err, errExpired) && left > 0 {
			if err := v.login(); err != nil {
				return err
			}
			left--
			continue
		}
		return err
	}
}

func (v *Vault) ensure() error {
	if v.token == "" {
		return v.login()
	}
	return nil
}
