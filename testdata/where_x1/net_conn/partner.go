package partner

import (
	"bufio"
	"bytes"
	"github.com/avast/retry-go/v4"
	"github.com/sony/gobreaker/v2"
	"io"
	"net"
)

type Feed struct {
	conn net.Conn
	cb   *gobreaker.CircuitBreaker[[]byte]
	rw   *bufio.ReadWriter
}

func (f *Feed) Ask(q []byte) ([]byte, error) {
	return f.cb.Execute(func() ([]byte, error) {
		if _, err := io.Copy(f.conn, bytes.NewReader(q)); err != nil {
			return nil, err
		}
		return io.ReadAll(f.conn)
	})
}

func (f *Feed) Flush() error { return retry.Do(func() error { return f.rw.Flush() }) }
