// Generated clients have no timeout unless they are given a client that has one.

package generated

import (
	"context"
	"net/http"
	"time"

	"google.golang.org/grpc"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/stockpb"
)

func DefaultClient(base, id string) (*http.Response, error) {
	api, err := billingapi.NewClient(base)
	if err != nil {
		return nil, err
	}
	return api.GetInvoice(context.Background(), id) // want "R-RES-TO-X1"
}

func UntimedClient(base, id string) (*billingapi.GetInvoiceResponse, error) {
	api, err := billingapi.NewClientWithResponses(base, billingapi.WithHTTPClient(&http.Client{}))
	if err != nil {
		return nil, err
	}
	return api.GetInvoiceWithResponse(context.TODO(), id) // want "R-RES-TO-X1"
}

func TimedClient(base, id string, limit time.Duration) (*http.Response, error) {
	api, err := billingapi.NewClient(base, billingapi.WithHTTPClient(&http.Client{Timeout: limit}))
	if err != nil {
		return nil, err
	}
	return api.GetInvoice(context.Background(), id)
}

func OptionsHandedIn(base, id string, opts ...billingapi.ClientOption) (*http.Response, error) {
	api, err := billingapi.NewClient(base, opts...)
	if err != nil {
		return nil, err
	}
	return api.GetInvoice(context.Background(), id)
}

func ClientHandedIn(api billingapi.ClientInterface, id string) (*http.Response, error) {
	return api.GetInvoice(context.Background(), id)
}

func OwnConnection(target, sku string) (*stockpb.Item, error) {
	conn, err := grpc.NewClient(target, grpc.WithInsecure())
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return stockpb.NewStockClient(conn).GetItem(context.Background(), &stockpb.GetItemRequest{Sku: sku}) // want "R-RES-TO-X1"
}

func ConnectionHandedIn(conn grpc.ClientConnInterface, sku string) (*stockpb.Item, error) {
	return stockpb.NewStockClient(conn).GetItem(context.Background(), &stockpb.GetItemRequest{Sku: sku})
}
