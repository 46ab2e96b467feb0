// The runtime's policy protects a call from inside its client, and a stream or a group's member like any other.
package runtimeclients

import (
	"context"
	"net/http"
	"strings"

	"example.com/fixtures/gen/stockpb"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/resiliencegrpc"
	"google.golang.org/grpc"
)

type Client struct {
	policy               *resilience.Policy
	group                *resilience.Group
	plain, single, hosts *http.Client
	stock                stockpb.StockClient
}

func NewClient(config resilience.Config, target string) *Client {
	policy, _ := resilience.New(config)
	group, _ := resilience.NewGroup(config)
	conn, _ := grpc.NewClient(target, append(resiliencegrpc.DialOptions(policy), grpc.WithUserAgent("shop"))...)
	return &Client{
		policy: policy, group: group, stock: stockpb.NewStockClient(conn),
		plain:  resilience.NewHTTPClient(config, resilience.WithH2C()),
		single: resilience.NewHTTPClient(config, resilience.WithH2C(), resilience.WithPolicy(policy)),
		hosts:  resilience.NewHTTPClient(config, resilience.WithGroup(group)),
	}
}

func (c *Client) Update(config resilience.Config) error { return c.policy.Update(config) }

func (c *Client) Plain(url string) (*http.Response, error) {
	return c.plain.Get(url) // want `has no breaker or bulkhead`
}

func (c *Client) Get(url string) (*http.Response, error) { return c.single.Get(url) }

func (c *Client) PostWithoutKey(url string) (*http.Response, error) {
	return c.single.Post(url, "text/plain", strings.NewReader("order"))
}

func (c *Client) PostWithKey(url, key string) (*http.Response, error) {
	request, _ := http.NewRequest(http.MethodPost, url, nil)
	request.Header.Set("Idempotency-Key", key)
	return c.hosts.Do(request)
}

func (c *Client) InsideCall(ctx context.Context, url string) error {
	return resilience.DoIdempotent(ctx, c.policy, func(ctx context.Context) error {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		response, err := c.single.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		return resilience.CheckStatus(response)
	})
}

func (c *Client) Stream(ctx context.Context, host, url string) (*http.Response, error) {
	return resilience.Stream(ctx, c.group.Policy(host), func(ctx context.Context) (*http.Response, error) {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		return c.plain.Do(request)
	})
}

func (c *Client) RPC(ctx context.Context) error {
	_, err := c.stock.GetItem(ctx, &stockpb.GetItemRequest{})
	return err
}
