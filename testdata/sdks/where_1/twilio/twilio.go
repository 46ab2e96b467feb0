// Twilio's timeout of ten seconds is that of its default HTTP client.
package twilio

import (
	"net/http"
	"time"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/twilio/twilio-go"
	"github.com/twilio/twilio-go/client"
)

func Default() error {
	_, err := twilio.NewRestClient().Api.CreateMessage(nil) // want `has no breaker or bulkhead`
	return err
}

func SetTimeout() error {
	rest := twilio.NewRestClient()
	rest.SetTimeout(time.Second)
	_, err := rest.Api.CreateMessage(nil) // want `has no breaker or bulkhead`
	return err
}

func ClientWithoutTimeout() error {
	rest := twilio.NewRestClientWithParams(twilio.ClientParams{Client: &client.Client{HTTPClient: &http.Client{}}})
	_, err := rest.Api.CreateMessage(nil) // want `has no timeout, breaker or bulkhead`
	return err
}

type Sender struct{ rest *twilio.RestClient }

func NewSender(config resilience.Config, policy *resilience.Policy) *Sender {
	httpClient := resilience.NewHTTPClient(config, resilience.WithPolicy(policy))
	return &Sender{twilio.NewRestClientWithParams(twilio.ClientParams{Client: &client.Client{HTTPClient: httpClient}})}
}

func (s *Sender) Send() error {
	_, err := s.rest.Api.CreateMessage(nil)
	return err
}
