package timeouts

import (
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/analyzers/timeouts/internal/connuse"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:           "R-RES-GO-11",
	Severity:     rule.Error,
	SkipsOneShot: true,
	Summary:      "An exchange on a dialled connection has a deadline.",
	Rationale: "A dial timeout, and the context of `DialContext`, end when the connection is open. A server that accepts " +
		"and then sends nothing blocks the next read for ever. Call `SetDeadline` before the exchange. `smtp.SendMail` " +
		"and `smtp.Dial` accept no deadline: dial, set one, and use `smtp.NewClient`.",
	Exceptions: "A connection that is stored or passed to other code first, one that another goroutine or a " +
		"cancellation closes, a read loop, and one-shot programs.",
	Limitations: "A connection that is dialled in another package, or read from a field or in a closure.",
	Bad: `
func ReadGreeting(ctx context.Context, dialer *net.Dialer, address string) (string, error) {
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	return bufio.NewReader(conn).ReadString('\n')
}`,
	Good: `
func ReadGreeting(ctx context.Context, dialer *net.Dialer, address string, timeout time.Duration) (string, error) {
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(timeout)); err != nil {
		return "", err
	}
	return bufio.NewReader(conn).ReadString('\n')
}`,
	Inspect: inspectConnections,
})

func inspectConnections(pass *rule.Pass, code *model.Code) {
	if pass.IsOneShot {
		return
	}
	for _, fn := range code.Source.Functions {
		for _, site := range code.ListCallSites(fn) {
			symbol := code.Callees.FindCallee(site.Instr.Common())
			switch role := symbol.GetConnectionRole(); {
			case role == catalog.DialsAndReads:
				pass.Reportf(code.Source.FindRange(site.Instr), "%s in %s accepts no deadline, so a server that stops responding blocks it indefinitely; "+
					"dial with a timeout, call SetDeadline on the connection, and use smtp.NewClient", symbol, fn.Ref)
			case role == catalog.DialsConnection && site.Instr.Value() != nil:
				for _, read := range connuse.FindUnboundedReads(code, site.Instr.Value()) {
					reportUnboundedRead(pass, code, read)
				}
			}
		}
	}
}

func reportUnboundedRead(pass *rule.Pass, code *model.Code, read ssa.Instruction) {
	at := code.Source.FindRange(read)
	pass.Reportf(at, "%s in %s reads from a connection with no deadline, so a server that stops responding blocks it indefinitely; "+
		"a dial timeout does not cover it: call SetDeadline on the connection first", code.Callees.FormatCallee(read), at.In)
}
