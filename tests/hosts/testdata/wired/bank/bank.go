package bank

import "net/http"

// Adapter sends payments to the bank.
type Adapter struct {
	Client *http.Client
	URL    string
}

// Charge has only the timeout and the policies that its callers supply.
func (a *Adapter) Charge() error {
	response, err := a.Client.Post(a.URL, "application/json", http.NoBody)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
