package main

import (
	"context"
	"log"
	"path/filepath"
	"time"

	"golang.org/x/tools/gopls/internal/protocol"
	"golang.org/x/tools/gopls/internal/protocol/command"
	"golang.org/x/tools/internal/jsonrpc2"

	"github.com/reslint/reslint/plugin/editor"
)

// pollInterval is the time between checks of the settings. Editors report changes only to Go's own files.
const pollInterval = time.Second

// runRefreshLoop owns session. It runs beside forwardMessages, so that an analysis never delays the editor.
func (p *proxy) runRefreshLoop(ctx context.Context, session *editor.Session) {
	for {
		select {
		case <-p.wakeup:
		case <-time.After(pollInterval):
		}
		p.pendingMutex.Lock()
		openedPaths, isStale := p.openedPaths, p.isSaved
		p.openedPaths, p.isSaved = nil, false
		p.pendingMutex.Unlock()
		for _, path := range openedPaths {
			isStale = session.AddModuleOf(ctx, path) || isStale
		}
		if !isStale && !session.IsStale() {
			continue
		}
		if err := p.invalidateResults(ctx, refreshAnalyzer(ctx, session)); err != nil {
			log.Printf("reslint: %v", err)
		}
	}
}

// invalidateResults makes gopls analyze the code in changes again. It memoizes each package's cache key until
// one of its files changes, so a new analyzer alone has no effect.
func (p *proxy) invalidateResults(ctx context.Context, changes editor.Changes) error {
	for _, root := range changes.ModuleRoots {
		// This command replaces the module's view, which drops the keys of its dependencies too.
		params := protocol.ExecuteCommandParams{
			Command:   command.RegenerateCgo.String(),
			Arguments: command.MustMarshalArgs(command.URIArg{URI: protocol.URIFromPath(filepath.Join(root, "go.mod"))}),
		}
		if err := p.sendNotification(ctx, "workspace/executeCommand", params); err != nil {
			return err
		}
	}
	if len(changes.Files) == 0 {
		return nil
	}
	var params protocol.DidChangeWatchedFilesParams
	for _, path := range changes.Files {
		params.Changes = append(params.Changes, protocol.FileEvent{URI: protocol.URIFromPath(path), Type: protocol.Changed})
	}
	return p.sendNotification(ctx, didChangeWatchedFiles, params)
}

// sendNotification calls method in gopls without an ID, so that the editor gets no response.
func (p *proxy) sendNotification(ctx context.Context, method string, params any) error {
	notification, err := jsonrpc2.NewNotification(method, params)
	if err != nil {
		return err
	}
	return p.writeMessage(ctx, notification)
}
