package selfcall

import (
	"context"
	"example.com/fixtures/where_1/own_listener/addr"
	"net/http"
)

func Test(ctx context.Context, listen, path string) (*http.Response, error) {
	client, base := addr.Self(listen)
	req, err := http.NewRequestWithContext(ctx, "GET", base+path, nil)
	if err != nil {
		return nil, err
	}
	return client.Do(req) // The process's own socket or port
}
