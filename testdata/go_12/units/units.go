// A duration is reported where it gets the wrong unit, if it reaches a timeout or a delay.
package units

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"net"
	"net/http"
	"time"
)

const (
	idleSeconds = 120
	readTimeout = 5 * time.Second
)

type Config struct {
	Timeout    time.Duration
	DelayNanos int
}

func NewServer() *http.Server {
	server := &http.Server{IdleTimeout: idleSeconds} // want `idleSeconds has no unit, so Server.IdleTimeout gets it as nanoseconds`
	server.ReadTimeout = readTimeout * time.Second   // want `multiplies two values that each have a unit`
	server.WriteTimeout = idleSeconds * time.Second
	return server
}

func NewClient() *http.Client {
	return newClient(15) // want `15 has no unit, so Client.Timeout`
}

func newClient(timeout time.Duration) *http.Client { return &http.Client{Timeout: timeout} }

func DeriveContext(ctx context.Context, text string) (context.Context, context.CancelFunc) {
	timeout, _ := time.ParseDuration(text)
	return context.WithTimeout(ctx, timeout*time.Second) // want `timeout \* time.Second multiplies`
}

func SetDeadline(conn net.Conn, seconds int) {
	timeout := time.Second + time.Duration(seconds) // want `adds a count to a duration`
	conn.SetDeadline(time.Now().Add(timeout))
}

func SleepCorrectly(config Config, attempt int, start time.Time) {
	time.Sleep(config.Timeout * time.Second)
	time.Sleep(time.Duration(attempt) * readTimeout)
	time.Sleep(readTimeout + time.Duration(rand.IntN(int(readTimeout/2))))
	time.Sleep(readTimeout + time.Duration(config.DelayNanos))
	time.Sleep(time.Since(start) / time.Second * time.Second)
	time.Sleep(time.Duration(time.Since(start).Seconds()) * time.Second)
	time.Sleep(50 * time.Nanosecond)
	time.Sleep(max(config.Timeout, 1))
	time.Sleep(0)
	<-time.NewTimer(1).C

	delay := time.Duration(3)
	delay *= time.Second
	time.Sleep(delay)
	sleepSeconds(3)
}

func sleepSeconds(seconds time.Duration) { time.Sleep(seconds * time.Second) }

func SetReadDeadline(conn net.Conn, db *sql.DB, last time.Time) {
	deadline := time.Now().Add(10) // want `10 has no unit, so Conn.SetReadDeadline`
	conn.SetReadDeadline(deadline)
	db.Exec("DELETE FROM events WHERE created < $1", last.Add(1000))
}
