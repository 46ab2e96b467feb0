package main

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"sync"

	"golang.org/x/tools/gopls/internal/protocol"
	"golang.org/x/tools/internal/jsonrpc2"

	"github.com/reslint/reslint/plugin/editor"
)

// proxy forwards the editor's messages to gopls, which has no hooks, and keeps reslint's analyzer current.
type proxy struct {
	// stream reads from the editor and writes to gopls.
	stream     jsonrpc2.Stream
	writeMutex sync.Mutex

	pendingMutex sync.Mutex
	// openedPaths and isSaved hold the events that runRefreshLoop has not handled yet.
	openedPaths []string
	isSaved     bool
	wakeup      chan struct{}
}

// startProxy replaces os.Stdin by a pipe from a proxy. defaultSession applies if the editor names no workspace folder.
func startProxy(ctx context.Context, defaultSession *editor.Session) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	p := &proxy{stream: jsonrpc2.NewHeaderStream(pipeConn{reader: os.Stdin, writer: writer}), wakeup: make(chan struct{}, 1)}
	os.Stdin = reader
	go func() {
		// Forwarding fails only after gopls or the editor has exited. Closing the pipe sends EOF to gopls.
		defer func() { _ = writer.Close() }()
		_ = p.forwardMessages(ctx, defaultSession)
	}()
	return nil
}

func (p *proxy) forwardMessages(ctx context.Context, session *editor.Session) error {
	for isFirst := true; ; isFirst = false {
		message, _, err := p.stream.Read(ctx)
		if err != nil {
			return err
		}
		request, isRequest := message.(jsonrpc2.Request)
		if isRequest && isFirst {
			// Editors do not all start gopls in the workspace.
			if directories := parseWorkspaceFolders(request); len(directories) > 0 {
				session = editor.NewSession(directories)
				registerAnalyzer(session)
			}
			go p.runRefreshLoop(ctx, session)
		}
		if err := p.writeMessage(ctx, message); err != nil {
			return err
		}
		if isRequest {
			p.recordEvent(request)
		}
	}
}

func (p *proxy) writeMessage(ctx context.Context, message jsonrpc2.Message) error {
	p.writeMutex.Lock()
	defer p.writeMutex.Unlock()
	_, err := p.stream.Write(ctx, message)
	return err
}

const didChangeWatchedFiles = "workspace/didChangeWatchedFiles"

// recordEvent schedules a refresh if request opens a file or reports a change on disk.
func (p *proxy) recordEvent(request jsonrpc2.Request) {
	p.pendingMutex.Lock()
	defer p.pendingMutex.Unlock()
	switch request.Method() {
	case "textDocument/didOpen":
		var params protocol.DidOpenTextDocumentParams
		if json.Unmarshal(request.Params(), &params) == nil && params.TextDocument.URI != "" {
			p.openedPaths = append(p.openedPaths, params.TextDocument.URI.Path())
		}
	case "textDocument/didSave", didChangeWatchedFiles:
		p.isSaved = true
	default:
		return
	}
	select {
	case p.wakeup <- struct{}{}:
	default:
	}
}

// parseWorkspaceFolders parses the initialize request. It returns nil for a malformed one, which gopls rejects.
func parseWorkspaceFolders(request jsonrpc2.Request) (directories []string) {
	var params protocol.ParamInitialize
	if json.Unmarshal(request.Params(), &params) != nil {
		return nil
	}
	for _, folder := range params.WorkspaceFolders {
		if uri, err := protocol.ParseDocumentURI(folder.URI); err == nil && uri != "" {
			directories = append(directories, uri.Path())
		}
	}
	if len(directories) == 0 && params.RootURI != "" {
		directories = append(directories, params.RootURI.Path())
	}
	return directories
}

// pipeConn is the part of a connection that a stream needs for reading and writing.
type pipeConn struct {
	net.Conn
	reader io.Reader
	writer io.Writer
}

func (c pipeConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (c pipeConn) Write(p []byte) (int, error) { return c.writer.Write(p) }
