// The first read of a dialled connection is reported unless something before it may bound it.
package exchanges

import (
	"bufio"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/smtp"
	"time"
)

func LookUpDomain(address, domain string) ([]byte, error) {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return nil, err
	}
	defer func() { conn.Close() }()
	conn.SetWriteDeadline(time.Now().Add(time.Second))
	fmt.Fprintln(conn, domain)
	return io.ReadAll(conn) // want `ReadAll in LookUpDomain reads from a connection with no deadline`
}

func CheckCertificate(address string, config *tls.Config) error {
	conn, err := dial(address)
	if err != nil {
		return err
	}
	return tls.Client(conn, config).Handshake() // want `Handshake in CheckCertificate`
}

func dial(address string) (net.Conn, error) { return net.Dial("tcp", address) }

func ReadBanner(address string) string {
	conn, _ := net.Dial("tcp", address)
	return readLine(conn)
}

func readLine(reader io.Reader) string {
	line, _ := bufio.NewReader(reader).ReadString('\n') // want `ReadString in readLine`
	return line
}

func OpenSession(address string) (*smtp.Client, error) {
	return smtp.Dial(address) // want `smtp.Dial in OpenSession accepts no deadline`
}

func ReadWithDeadline(address string, timeout time.Duration) ([]byte, error) {
	conn, _ := net.Dial("tcp", address)
	if timeout > 0 {
		limit(conn, timeout)
	}
	return io.ReadAll(conn)
}

func limit(conn net.Conn, timeout time.Duration) { conn.SetReadDeadline(time.Now().Add(timeout)) }

func ReadUntilCanceled(ctx context.Context, address string) ([]byte, error) {
	conn, _ := net.Dial("tcp", address)
	go func() {
		<-ctx.Done()
		conn.Close()
	}()
	return io.ReadAll(conn)
}

func Subscribe(address string, lines chan<- string) {
	conn, _ := net.Dial("tcp", address)
	for scanner := bufio.NewScanner(conn); scanner.Scan(); {
		lines <- scanner.Text()
	}
}

type Session struct{ Conn net.Conn }

func (s *Session) Connect(address string) ([]byte, error) {
	conn, _ := net.Dial("tcp", address)
	s.Conn = conn
	return io.ReadAll(conn)
}
