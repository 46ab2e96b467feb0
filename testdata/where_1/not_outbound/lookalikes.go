// Calls that only look outbound, or that owe nothing.

package lookalikes

import (
	"context"
	"net/http"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/shopserver"
	"example.com/fixtures/gen/stockpb"
	"example.com/fixtures/gen/storedb"
)

func Build(server, id string) (*http.Request, error) {
	return billingapi.NewGetInvoiceRequest(server, id)
}

func Parse(resp *http.Response) error {
	_, err := billingapi.ParseGetInvoiceResponse(resp)
	return err
}

func Dial(server string) error {
	_, err := billingapi.NewClientWithResponses(server)
	return err
}

func Header(r *http.Request) string { return r.Header.Get("Accept") + r.URL.Query().Get("q") }

func Query(ctx context.Context, q *storedb.Queries, id string) error { return q.DeleteOrder(ctx, id) }

type Command interface{ Do(name string) error }

func Run(c Command) error { return c.Do("GET") }

func Serve(ctx context.Context, own shopserver.StrictServerInterface, id string) error {
	_, err := own.GetOrder(ctx, shopserver.GetOrderRequestObject{Id: id})
	return err
}

func Internal(ctx context.Context, stock stockpb.StockClient) error {
	_, err := stock.GetItem(ctx, &stockpb.GetItemRequest{})
	return err
}
