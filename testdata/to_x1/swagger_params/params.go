// Only the constructors and the setters of go-swagger's parameters give them a timeout.
package swaggerparams

import (
	"context"
	"time"

	"example.com/fixtures/gen/ledgerapi/client"
	"example.com/fixtures/gen/ledgerapi/client/entries"
)

var ledger = client.NewHTTPClient(nil)

func Literal(id string) (*entries.GetEntryOK, error) {
	return ledger.Entries.GetEntryContext(context.Background(), &entries.GetEntryParams{ID: id}) // want `.`
}

func LiteralWithSetter(id string, timeout time.Duration) (*entries.GetEntryOK, error) {
	params := &entries.GetEntryParams{ID: id}
	params.SetTimeout(timeout)
	return ledger.Entries.GetEntryContext(context.Background(), params)
}

func Constructor(id string) (*entries.GetEntryOK, error) {
	return ledger.Entries.GetEntryContext(context.Background(), entries.NewGetEntryParams().WithID(id))
}
