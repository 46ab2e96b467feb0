package httptransport

import (
	"cmp"
	"context"
	"net"
	"time"
)

// maxDialDelay is the Connection Attempt Delay that RFC 8305 recommends.
const maxDialDelay = 250 * time.Millisecond

// DialAllAddresses connects to the first address of a host that accepts. It starts
// the dials one after another and lets them overlap, so that all start within the
// deadline of ctx. net.Dialer gives each address at least 2 s, so under a shorter
// timeout it never gets past an address that drops packets.
func DialAllAddresses(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	var candidates []net.IPAddr
	if err == nil {
		candidates, err = net.DefaultResolver.LookupIPAddr(ctx, host)
	}
	if err != nil {
		return nil, &net.OpError{Op: "dial", Net: network, Err: err}
	}
	addresses := make([]string, len(candidates))
	for index, candidate := range candidates {
		addresses[index] = net.JoinHostPort(candidate.String(), port)
	}
	dialer := net.Dialer{KeepAlive: 30 * time.Second}
	return raceDials(ctx, addresses, func(ctx context.Context, address string) (net.Conn, error) {
		return dialer.DialContext(ctx, network, address)
	})
}

type dialResult struct {
	connection net.Conn
	err        error
}

// raceDials returns the first connection, or else the first error. addresses must not be empty.
func raceDials(ctx context.Context, addresses []string, dial func(context.Context, string) (net.Conn, error)) (net.Conn, error) {
	delay := maxDialDelay
	if deadline, ok := ctx.Deadline(); ok {
		delay = min(delay, time.Until(deadline)/time.Duration(len(addresses)+1))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results, returned := make(chan dialResult), make(chan struct{})
	defer close(returned)

	var firstErr error
	for pendingCount := 0; pendingCount > 0 || len(addresses) > 0; {
		var nextDial <-chan time.Time
		if len(addresses) > 0 {
			go func(address string) {
				connection, err := dial(ctx, address)
				select {
				case results <- dialResult{connection, err}:
				case <-returned:
					if err == nil {
						_ = connection.Close()
					}
				}
			}(addresses[0])
			addresses, pendingCount, nextDial = addresses[1:], pendingCount+1, time.After(delay)
		}
		select {
		case <-nextDial:
		case result := <-results:
			if result.err == nil {
				return result.connection, nil
			}
			firstErr, pendingCount = cmp.Or(firstErr, result.err), pendingCount-1
		}
	}
	return nil, firstErr
}
