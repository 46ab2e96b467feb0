//go:build unix

package pgtest

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// nobody is the user and group that own the cluster when tests run as root,
// which PostgreSQL refuses to be.
const nobody = 65534

// findBinaries returns the directory of the server's programs, or "".
func findBinaries() string {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb)
	}
	for _, pattern := range initdbPatterns {
		if found, _ := filepath.Glob(pattern); len(found) > 0 {
			return filepath.Dir(found[len(found)-1])
		}
	}
	return ""
}

// startCluster starts a server that listens only on a socket in a private directory.
func startCluster(t testing.TB, binaries string) *Database {
	t.Helper()
	dir, err := os.MkdirTemp("", "pgtest") // t.TempDir is too long for a socket, and closed to nobody
	requireNoError(t, err)
	t.Cleanup(func() { requireNoError(t, os.RemoveAll(dir)) })

	var owner *syscall.Credential
	if os.Geteuid() == 0 {
		owner = &syscall.Credential{Uid: nobody, Gid: nobody}
		requireNoError(t, os.Chown(dir, nobody, nobody))
	}
	run := func(program string, args ...string) error {
		command := exec.Command(filepath.Join(binaries, program), append(args, "--pgdata=data")...)
		command.Dir = dir
		command.Env = append(os.Environ(), "LC_ALL=C", "PGPORT=5432")
		command.SysProcAttr = &syscall.SysProcAttr{Credential: owner}
		if output, err := command.CombinedOutput(); err != nil {
			log, _ := os.ReadFile(filepath.Join(dir, "log"))
			return fmt.Errorf("%s: %w\n%s%s", program, err, output, log)
		}
		return nil
	}
	start := func() error {
		return run("pg_ctl", "start", "--wait", "--log=log", "-o", fmt.Sprintf("-c listen_addresses= -k %q", dir))
	}
	crash := func() error { return run("pg_ctl", "stop", "--wait", "--mode=immediate") }

	requireNoError(t, run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"))
	requireNoError(t, start())
	t.Cleanup(func() { requireNoError(t, crash()) })
	return &Database{
		URL:       "postgres://postgres@/postgres?port=5432&sslmode=disable&host=" + url.QueryEscape(dir),
		interrupt: func() error { return errors.Join(crash(), start()) },
	}
}
