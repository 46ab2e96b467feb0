package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/examples/after"
	"github.com/reslint/reslint/examples/before"
	"github.com/reslint/reslint/examples/drill/failsafeservice"
	"github.com/reslint/reslint/examples/fakeprovider"
	"github.com/reslint/reslint/examples/internal/web"
)

const (
	// serviceVariable makes this program one of the services. Each has a process
	// of its own, so that the goroutines counted are its own.
	serviceVariable = "DRILL_SERVICE"

	beforeName   = "before"
	failsafeName = "failsafe-go"
	afterName    = "after"

	peakPath = "/drill/peak-goroutines"
)

type serviceProcess struct {
	url  string
	stop func()
}

func startService(ctx context.Context, name string, provider *fakeprovider.Provider, slotCount int) (*serviceProcess, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, self, provider.PaymentsURL(), provider.CustomersURL(), strconv.Itoa(slotCount))
	command.Env = append(os.Environ(), serviceVariable+"="+name)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	// The service ends when this pipe closes, as it does even if the drill is killed.
	stdin, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	stop := func() {
		_ = stdin.Close()
		_ = command.Wait()
	}
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		stop()
		return nil, fmt.Errorf("the service did not start: %s", strings.TrimSpace(stderr.String()))
	}
	return &serviceProcess{url: "http://" + strings.TrimSpace(address), stop: stop}, nil
}

func (s *serviceProcess) getPeakGoroutines(ctx context.Context) (int, error) {
	//reslint:ignore R-RES-TO-2 the drill has a fixed length
	ctx, cancel := context.WithTimeout(ctx, responseTimeout)
	defer cancel()
	body, err := sendRequest(ctx, http.DefaultClient, http.MethodGet, s.url+peakPath, "")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(body))
}

// runService is the main function of a service's process. It prints its address once it listens.
func runService(name string, args []string) error {
	if len(args) != 3 {
		return fmt.Errorf("%s is for the drill's own use; unset it", serviceVariable)
	}
	slotCount, err := strconv.Atoi(args[2])
	if err != nil {
		return err
	}
	service, err := newHandler(name, args[0], args[1])
	if err != nil {
		return err
	}
	listener, err := web.Listen(0)
	if err != nil {
		return err
	}
	slog.SetDefault(slog.New(slog.DiscardHandler))

	var peak atomic.Int64
	go func() {
		for range time.Tick(10 * time.Millisecond) {
			peak.Store(max(peak.Load(), int64(runtime.NumGoroutine())))
		}
	}()
	mux := http.NewServeMux()
	mux.Handle("/", limitConcurrency(slotCount, service))
	mux.HandleFunc(peakPath, func(w http.ResponseWriter, _ *http.Request) { web.JSON(w, http.StatusOK, peak.Load()) })

	fmt.Println(listener.Addr())
	ended := make(chan error, 2)
	go func() { ended <- web.Serve(context.Background(), listener, mux) }()
	go func() {
		_, err := io.Copy(io.Discard, os.Stdin)
		ended <- err
	}()
	return <-ended
}

func newHandler(name, paymentsURL, customersURL string) (http.Handler, error) {
	switch name {
	case beforeName:
		return before.New(paymentsURL, customersURL)
	case failsafeName:
		return failsafeservice.New(paymentsURL, customersURL)
	}
	return after.New(context.Background(), after.Addresses{Payments: paymentsURL, Customers: customersURL})
}

// limitConcurrency simulates whatever all of a replica's requests share and can run
// out of: a platform's concurrency limit, a proxy's connections, a database pool.
func limitConcurrency(slotCount int, next http.Handler) http.Handler {
	slots := make(chan struct{}, slotCount)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
			next.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
}
