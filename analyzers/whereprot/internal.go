package whereprot

import (
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-WHERE-2",
	Summary: "A call to an internal system runs under a timeout and a breaker.",
	Rationale: "A service's failure cascades to its callers unless they time out and stop calling it. gRPC calls " +
		"are internal by default; `//reslint:system NAME internal` or the `systems` setting declares other systems " +
		"internal. A field tagged `resilience:\"internal\"` configures such a policy.",
	Exceptions: "The exceptions of R-RES-WHERE-1, and a hand-written client that calls a server in the same process. No " +
		"bulkhead is required.",
	Limitations: "Protection in a service mesh, or in a connection that another module dials, and in-memory connections " +
		"such as bufconn: mark the adapter with `//reslint:protected`.",
	Bad: `
func Item(ctx context.Context, stock stockpb.StockClient, req *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return stock.GetItem(ctx, req)
}`,
	Good: `
var ErrUnavailable = errors.New("stock is unavailable")

type Stock struct{ client stockpb.StockClient }

func NewStock(target string, policy *resilience.Policy, credentials grpc.DialOption) (*Stock, error) {
	conn, err := grpc.NewClient(target, append(resiliencegrpc.DialOptions(policy), credentials)...)
	if err != nil {
		return nil, err
	}
	return &Stock{stockpb.NewStockClient(conn)}, nil
}

func (s *Stock) GetItem(ctx context.Context, req *stockpb.GetItemRequest) (*stockpb.Item, error) {
	item, err := s.client.GetItem(ctx, req)
	if errors.Is(err, resilience.ErrUnavailable) {
		return nil, ErrUnavailable
	}
	return item, err
}`,
	Check: func(pass *rule.Pass) { checkProtection(pass, true) },

	LocationNoun: "call",
})
