// Errors that are returned or fatal, defaults for unset variables, and values that are no policy setting.

package billing

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/eapache/go-resiliency/breaker"
)

func Returned() (*http.Client, error) {
	limit, err := time.ParseDuration(os.Getenv("TIMEOUT"))
	if err != nil {
		return nil, fmt.Errorf("TIMEOUT: %w", err)
	}
	return &http.Client{Timeout: limit}, nil
}

func Replaced() (*http.Client, error) {
	limit, err := time.ParseDuration(os.Getenv("TIMEOUT"))
	if err != nil {
		return nil, errors.New("TIMEOUT is not a duration")
	}
	return &http.Client{Timeout: limit}, nil
}

func Joined() (*breaker.Breaker, error) {
	n, countErr := strconv.Atoi(os.Getenv("FAILURES"))
	wait, waitErr := time.ParseDuration(os.Getenv("OPEN_FOR"))
	return breaker.New(n, n, wait), errors.Join(countErr, waitErr)
}

func Fatal() *http.Client {
	limit, err := time.ParseDuration(os.Getenv("TIMEOUT"))
	if err != nil {
		log.Fatalf("TIMEOUT: %v", err)
	}
	return &http.Client{Timeout: limit}
}

func Exits() *http.Client {
	limit, err := time.ParseDuration(os.Getenv("TIMEOUT"))
	if err != nil {
		slog.Error("bad TIMEOUT", "error", err)
		os.Exit(1)
	}
	return &http.Client{Timeout: limit}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func Must() *http.Client {
	return &http.Client{Timeout: must(time.ParseDuration(os.Getenv("TIMEOUT")))}
}

func Unset() (*http.Client, error) {
	limit := 5 * time.Second
	if text, ok := os.LookupEnv("TIMEOUT"); ok {
		var err error
		if limit, err = time.ParseDuration(text); err != nil {
			return nil, err
		}
	}
	return &http.Client{Timeout: limit}, nil
}

func NotAPolicy(db *sql.DB) *http.Server {
	conns, _ := strconv.Atoi(os.Getenv("DB_CONNS"))
	db.SetMaxOpenConns(conns)
	limit, _ := time.ParseDuration(os.Getenv("READ_TIMEOUT"))
	return &http.Server{ReadTimeout: limit}
}
