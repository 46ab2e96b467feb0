// gRPC connections opened per call, and ones that are kept.

package connections

import (
	"context"
	"sync"

	"google.golang.org/grpc"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"example.com/fixtures/iso_1/connections/dial"
)

type Fleet struct {
	opts  []grpc.DialOption
	mu    sync.Mutex
	conns map[string]*grpc.ClientConn
}

func ask(ctx context.Context, conn *grpc.ClientConn) error {
	_, err := healthpb.NewHealthClient(conn).Check(ctx, &healthpb.HealthCheckRequest{})
	return err
}

func (f *Fleet) PerCall(ctx context.Context, target string) error {
	conn, err := grpc.NewClient(target, f.opts...) // want "R-RES-ISO-1"
	if err != nil {
		return err
	}
	defer conn.Close()
	return ask(ctx, conn)
}

func (f *Fleet) OldSpelling(ctx context.Context, target string) error {
	conn, err := grpc.DialContext(ctx, target, f.opts...) // want "R-RES-ISO-1"
	if err != nil {
		return err
	}
	defer conn.Close()
	return ask(ctx, conn)
}

func (f *Fleet) ThroughPackage(ctx context.Context, target string) error {
	conn, err := dial.Service(target, f.opts...) // want "R-RES-ISO-1"
	if err != nil {
		return err
	}
	defer conn.Close()
	return ask(ctx, conn)
}

func (f *Fleet) Cached(ctx context.Context, target string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	conn, ok := f.conns[target]
	if !ok {
		var err error
		if conn, err = dial.Service(target, f.opts...); err != nil {
			return err
		}
		f.conns[target] = conn
	}
	return ask(ctx, conn)
}

func Connect(target string, opts ...grpc.DialOption) (healthpb.HealthClient, error) {
	conn, err := dial.Service(target, opts...)
	if err != nil {
		return nil, err
	}
	return healthpb.NewHealthClient(conn), nil
}

func ThroughStub(ctx context.Context, target string, opts ...grpc.DialOption) error {
	stub, err := Connect(target, opts...) // want "R-RES-ISO-1"
	if err != nil {
		return err
	}
	_, err = stub.Check(ctx, &healthpb.HealthCheckRequest{})
	return err
}
