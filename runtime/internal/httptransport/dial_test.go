package httptransport

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var errRefused = errors.New("connection refused")

type countedConnection struct {
	net.Conn
	openCount *atomic.Int64
}

func (c countedConnection) Close() error {
	c.openCount.Add(-1)
	return nil
}

func TestEveryAddressIsDialedWithinTheTimeout(t *testing.T) {
	for addresses, expected := range map[string]struct {
		duration time.Duration
		err      error
	}{
		"up":                                  {0, nil},
		"refusing up":                         {0, nil},
		"dropping up":                         {250 * time.Millisecond, nil},
		"slow slow":                           {600 * time.Millisecond, nil},
		"refusing refusing":                   {0, errRefused},
		"dropping dropping":                   {time.Second, context.DeadlineExceeded},
		strings.Repeat("dropping ", 8) + "up": {800 * time.Millisecond, nil},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			var openCount atomic.Int64
			start := time.Now()
			connection, err := raceDials(ctx, strings.Fields(addresses), func(ctx context.Context, address string) (net.Conn, error) {
				switch address {
				case "refusing":
					return nil, errRefused
				case "dropping":
					<-ctx.Done()
					return nil, ctx.Err()
				case "slow":
					time.Sleep(600 * time.Millisecond)
				}
				openCount.Add(1)
				return countedConnection{openCount: &openCount}, nil
			})
			assert.ErrorIs(t, err, expected.err, addresses)
			assert.Equal(t, expected.duration, time.Since(start), addresses)
			if err == nil {
				assert.NoError(t, connection.Close())
			}
			synctest.Sleep(time.Second)
			assert.Zero(t, openCount.Load(), addresses)
		})
	}
}

func TestDialAllAddressesResolvesAName(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = listener.Close() }()
	connection, err := DialAllAddresses(t.Context(), "tcp", fmt.Sprint("localhost:", listener.Addr().(*net.TCPAddr).Port))
	require.NoError(t, err)
	assert.NoError(t, connection.Close())
}
