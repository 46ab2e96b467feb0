package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/infer/resolve"
	"github.com/reslint/reslint/internal/catalog"
)

// operation is a network primitive. Among operations at about the same depth, the greatest one decides.
type operation uint8

const (
	noOperation operation = iota
	// queuedWrite hands data to a goroutine or a buffer that may write it to a connection.
	queuedWrite
	openConnection
	connectionIO
	// databaseAccess ends the search like the others, but the rules do not count it as a network call.
	databaseAccess
	httpSend
	grpcSend
	acceptConnections
)

func (o operation) isSend() bool { return o == httpSend || o == grpcSend }

// operations lists the primitives by import path, as "Function" or "Type.Method". The search does not
// enter these packages.
var operations = map[string]map[operation]string{
	"net/http": {
		httpSend: `Get Head Post PostForm Client.Do Client.Get Client.Head Client.Post Client.PostForm
			RoundTripper.RoundTrip Transport.RoundTrip`,
		acceptConnections: `ListenAndServe ListenAndServeTLS Serve ServeTLS
			Server.ListenAndServe Server.ListenAndServeTLS Server.Serve Server.ServeTLS`,
	},
	"github.com/valyala/fasthttp": {
		httpSend: `Do DoTimeout DoDeadline DoRedirects Get GetTimeout GetDeadline Post
			Client.Do Client.DoTimeout Client.DoDeadline Client.DoRedirects Client.Get Client.GetTimeout Client.GetDeadline Client.Post
			HostClient.Do HostClient.DoTimeout HostClient.DoDeadline HostClient.DoRedirects HostClient.Get HostClient.Post
			PipelineClient.Do PipelineClient.DoTimeout PipelineClient.DoDeadline LBClient.Do LBClient.DoTimeout LBClient.DoDeadline`,
		acceptConnections: `ListenAndServe ListenAndServeTLS Serve Server.ListenAndServe Server.ListenAndServeTLS Server.Serve`,
	},
	"google.golang.org/grpc": {
		grpcSend:          `Invoke NewClientStream ClientConn.Invoke ClientConn.NewStream ClientConnInterface.Invoke ClientConnInterface.NewStream`,
		acceptConnections: `Server.Serve`,
	},
	"net": {
		openConnection:    `Dial DialTimeout DialTCP DialUDP DialUnix Dialer.Dial Dialer.DialContext`,
		connectionIO:      `Conn.Read Conn.Write Conn.SetDeadline Conn.SetReadDeadline Conn.SetWriteDeadline conn.Read conn.Write`,
		acceptConnections: `Listen ListenTCP ListenConfig.Listen Listener.Accept`,
	},
	"crypto/tls":    {openConnection: `Dial DialWithDialer Dialer.Dial Dialer.DialContext`, connectionIO: `Conn.Read Conn.Write`, acceptConnections: `Listen`},
	"net/smtp":      {connectionIO: `Dial SendMail Client.Mail Client.Rcpt Client.Data`},
	"net/textproto": {connectionIO: `Conn.Cmd`},
	"database/sql": {
		databaseAccess: `DB.Exec DB.ExecContext DB.Query DB.QueryContext DB.QueryRow DB.QueryRowContext DB.Begin DB.BeginTx
			Tx.Exec Tx.ExecContext Tx.Query Tx.QueryContext Tx.QueryRow Tx.QueryRowContext`,
	},
	// It has no primitive, and is read so that the interfaces that embed its own are complete.
	"io":      {},
	"net/rpc": {connectionIO: `Client.Call`},
}

var operationsByFunction = func() map[Function]operation {
	byFunction := map[Function]operation{}
	for path, lists := range operations {
		for kind, list := range lists {
			for qualified := range strings.FieldsSeq(list) {
				separator := strings.IndexByte(qualified, '.')
				byFunction[Function{path, qualified[:max(separator, 0)], qualified[separator+1:]}] = kind
			}
		}
	}
	return byFunction
}()

func declaresOperations(path string) bool { return operations[path] != nil }

// classifyOperation returns the primitive that a call of target is.
func classifyOperation(target resolve.Reference) operation {
	if target.Kind == resolve.FunctionReference {
		return operationsByFunction[Function{target.Declaration.File.Package.Path, target.Declaration.Receiver, target.Name}]
	}
	if target.Kind == resolve.InterfaceMethodReference {
		if owner := target.Owner.FindDeclaration(); owner != nil && declaresOperations(owner.File.Package.Path) {
			return operationsByFunction[Function{owner.File.Package.Path, owner.Names[0], target.Name}]
		}
	}
	// An SDK declares its own interface or function type for the *http.Client that it is given.
	function, _ := target.Type.GetSignature()
	isRequest := func(t resolve.Type) bool { return t.IsNamed("net/http", "Request") }
	if len(function.Results) == 2 && function.Results[0].IsNamed("net/http", "Response") && slices.ContainsFunc(function.Params, isRequest) {
		return httpSend
	}
	return noOperation
}

// getFixedMethod returns the HTTP method that the name of the primitive target implies, as for PostForm, or "".
func getFixedMethod(target resolve.Reference) string {
	for _, method := range catalog.HTTPMethods {
		if target.Kind == resolve.FunctionReference && strings.HasPrefix(strings.ToUpper(target.Name), method) {
			return method
		}
	}
	return ""
}

// mentionsNetSymbol reports whether the source of pkg contains qualifiedPrefix, the start of a name in package net.
func mentionsNetSymbol(pkg *resolve.Package, qualifiedPrefix string) bool {
	return pkg.Imports["net"] != nil && pkg.ContainsText(qualifiedPrefix)
}

// importsBreaker reports whether file imports a package that provides circuit breakers.
func importsBreaker(file *resolve.File) bool {
	for _, imported := range file.GetImports() {
		if catalog.PolicyPackage.MatchString(imported.Path) {
			return true
		}
	}
	return false
}

// multiProtocolPublishers make database drivers that use HTTP or gRPC only if a connection string selects it, and
// whose own protocol is behind a queue that the search cannot follow.
var multiProtocolPublishers = []string{"github.com/couchbase"}

// deferredCallbacks are the functions that store their function argument, or call it later or only once.
var deferredCallbacks = map[string]bool{
	"append": true, "sync.Once.Do": true, "sync.OnceFunc": true, "sync.OnceValue": true, "sync.OnceValues": true,
	"time.AfterFunc": true, "context.AfterFunc": true, "runtime.SetFinalizer": true, "runtime.AddCleanup": true,
}

// grpcMethodPattern matches the full name of a gRPC method. Its group is the service.
var grpcMethodPattern = regexp.MustCompile(`^/((?:\w+\.)*[A-Z]\w*)/\w+$`)

// codeHosts are the domains whose first path element names the publisher of a module.
var codeHosts = []string{"github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "gitee.com", "gopkg.in"}
