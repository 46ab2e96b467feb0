package partner

import (
	"connectrpc.com/connect"
	"context"
	"example.com/fixtures/gen/ledgerapi/client/entries"
	"example.com/fixtures/gen/shippingapi"
	"example.com/fixtures/gen/stockpb"
	"example.com/fixtures/gen/stockpb/stockpbconnect"
	"github.com/go-resty/resty/v2"
	"golang.org/x/sync/errgroup"
	"net/http"
	"os"
	"os/signal"
	"time"
)

type Client struct {
	HTTP *http.Client
	ctx  context.Context
}

func (c *Client) client() *http.Client {
	if c.HTTP != nil {
		return c.HTTP
	}
	return http.DefaultClient
}

func (c *Client) A(u string) error { _, err := c.client().Get(u); return err }

func Root(u string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	req, _ := http.NewRequestWithContext(ctx, "GET", u, nil)
	_, err := http.DefaultClient.Do(req) // want "R-RES-TO-X1"
	return err
}

func Group(u string) error {
	g, ctx := errgroup.WithContext(context.Background())
	g.Go(func() error {
		req, _ := http.NewRequestWithContext(ctx, "GET", u, nil)
		_, err := new(http.Client).Do(req) // want "R-RES-TO-X1"
		return err
	})
	return g.Wait()
}

func Rebound(ctx context.Context, u string, d time.Duration) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), d)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, "GET", u, nil)
	_, err := http.DefaultClient.Do(req)
	return err
}

func Swagger(api entries.ClientService) error {
	_, err := api.GetEntry(entries.NewGetEntryParams())
	return err
}

func Connect(u string) error {
	_, err := stockpbconnect.NewStockClient(http.DefaultClient, u).GetItem(context.Background(), connect.NewRequest(&stockpb.GetItemRequest{})) // want "R-RES-TO-X1"
	return err
}

func Ogen(u string) error {
	api, err := shippingapi.NewClient(u)
	if err != nil {
		return err
	}
	_, err = api.GetParcel(context.Background(), shippingapi.GetParcelParams{}) // want "R-RES-TO-X1"
	return err
}

func Copy(base *http.Client, u string) error {
	hc := *base
	hc.Jar = nil
	_, err := hc.Get(u)
	return err
}

func WithClient(d time.Duration, u string) error {
	_, err := resty.NewWithClient(&http.Client{Timeout: d}).R().Get(u)
	return err
}
