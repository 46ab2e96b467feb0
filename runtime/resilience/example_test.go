package resilience_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/reslint/reslint/runtime/resilience"
)

type Systems struct {
	Sber         resilience.Config
	OrderService resilience.Config `resilience:"internal"`
}

type Adapter struct {
	policy *resilience.Policy
	client *http.Client
	url    string
}

func NewAdapter(cfg resilience.Config, url string) (*Adapter, error) {
	policy, err := resilience.New(cfg)
	if err != nil {
		return nil, err
	}
	return &Adapter{policy, resilience.NewHTTPClient(cfg), url}, nil
}

// ErrBankUnavailable is the service's own error.
var ErrBankUnavailable = errors.New("the bank is unavailable")

func (a *Adapter) Balance(ctx context.Context) (int64, error) {
	balance, err := resilience.CallIdempotent(ctx, a.policy, func(ctx context.Context) (int64, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url+"/balance", nil)
		if err != nil {
			return 0, err
		}
		resp, err := a.client.Do(req)
		if err != nil {
			return 0, err
		}
		defer func() { _ = resp.Body.Close() }()
		if err := resilience.CheckStatus(resp); err != nil {
			return 0, err
		}
		var balance int64
		err = json.NewDecoder(resp.Body).Decode(&balance)
		return balance, err
	})
	if errors.Is(err, resilience.ErrUnavailable) {
		return 0, fmt.Errorf("%w: %w", ErrBankUnavailable, err)
	}
	return balance, err
}

func Example() {
	statuses := make(chan int, 2)
	statuses <- http.StatusServiceUnavailable
	statuses <- http.StatusOK
	bank := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(<-statuses)
		_, _ = fmt.Fprint(w, 1200)
	}))
	defer bank.Close()

	systems, err := resilience.Load[Systems]()
	if err != nil {
		log.Fatal(err)
	}
	sber, err := NewAdapter(systems.Sber, bank.URL)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sber.Balance(context.Background()))
	// Output: 1200 <nil>
}

func ExampleLoad() {
	_, err := resilience.Load[Systems](resilience.FromMap(map[string]string{
		"RESILIENCE__DEFAULTS__RETRY__MAX_ATTEMPTS":  "9",
		"RESILIENCE__SBER__TIMEOUT__READ_TIMEOUT_MS": "5s",
	}))
	fmt.Println(err)
	// Output:
	// resilience: invalid settings:
	//   RESILIENCE__DEFAULTS__RETRY__MAX_ATTEMPTS: is 9, must be at most 5
	//   RESILIENCE__SBER__TIMEOUT__READ_TIMEOUT_MS: "5s" is not a whole number of milliseconds
}

func ExampleWithClassifier() {
	systems, err := resilience.Load[Systems](resilience.FromMap(nil))
	if err != nil {
		log.Fatal(err)
	}
	errCardDeclined := errors.New("card declined")

	policy, err := resilience.New(systems.Sber, resilience.WithClassifier(func(err error) resilience.Class {
		if errors.Is(err, errCardDeclined) {
			return resilience.Answer
		}
		return resilience.Failure
	}))
	if err != nil {
		log.Fatal(err)
	}
	for range 100 {
		err = resilience.Do(context.Background(), policy, func(context.Context) error { return errCardDeclined })
	}
	fmt.Println(err, policy.State())
	// Output: card declined closed
}

func newClient(cfg resilience.Config) *http.Client {
	policy, err := resilience.New(cfg)
	if err != nil {
		log.Fatal(err)
	}
	return resilience.NewHTTPClient(cfg, resilience.WithPolicy(policy))
}

func ExampleWithPolicy() {
	systems, err := resilience.Load[Systems](resilience.FromMap(map[string]string{"RESILIENCE__SBER__CB__MODE": "open"}))
	if err != nil {
		log.Fatal(err)
	}
	client := newClient(systems.Sber)

	_, err = client.Get("http://localhost/balance")
	fmt.Println(errors.Is(err, resilience.ErrUnavailable))
	// Output: true
}

func (a *Adapter) ExportStatement(ctx context.Context, output io.Writer) error {
	resp, err := resilience.Stream(ctx, a.policy, func(ctx context.Context) (*http.Response, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, a.url+"/statement", nil)
		if err != nil {
			return nil, err
		}
		return a.client.Do(req)
	})
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()
	if err := resilience.CheckStatus(resp); err != nil {
		return err
	}
	_, err = io.Copy(output, resp.Body)
	return err
}

func ExampleStream() {
	bank := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "paid 1200") }))
	defer bank.Close()
	systems, err := resilience.Load[Systems](resilience.FromMap(nil))
	if err != nil {
		log.Fatal(err)
	}
	sber, err := NewAdapter(systems.Sber, bank.URL)
	if err != nil {
		log.Fatal(err)
	}
	if err := sber.ExportStatement(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: paid 1200
}

func ExampleNewGroup() {
	subscriber := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer subscriber.Close()
	systems, err := resilience.Load[struct{ Webhooks resilience.Config }](resilience.FromMap(nil))
	if err != nil {
		log.Fatal(err)
	}

	group, err := resilience.NewGroup(systems.Webhooks)
	if err != nil {
		log.Fatal(err)
	}
	client := resilience.NewHTTPClient(systems.Webhooks, resilience.WithGroup(group))

	defer client.CloseIdleConnections()
	resp, err := client.Post(subscriber.URL, "application/json", strings.NewReader("{}"))
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	fmt.Println(resp.Status, group.Len())
	// Output: 200 OK 1
}

func ExampleWatchFile() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	systems, err := resilience.Load[Systems](
		resilience.FromEnvironment(),
		resilience.WatchFile(ctx, "/etc/shop/resilience.yaml"))
	if err != nil {
		log.Fatal(err)
	}
	defer newClient(systems.Sber).CloseIdleConnections()
}
