package hosts

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/require"
)

type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type diagnostic struct {
	Range           textRange `json:"range"`
	Source          string    `json:"source"`
	Code            string    `json:"code"`
	Message         string    `json:"message"`
	CodeDescription struct {
		Href string `json:"href"`
	} `json:"codeDescription"`
}

type publishDiagnosticsParams struct {
	URI         string
	Version     int
	Diagnostics []diagnostic
}

type textEdit struct {
	Range   textRange
	NewText string
}

// editor is an LSP client connected to its own gopls.
type editor struct {
	t        *testing.T
	conn     *jsonrpc2.Conn
	versions map[string]int

	mu     sync.Mutex
	latest map[string]publishDiagnosticsParams
}

// startEditor starts gopls outside the workspace, as some editors do.
func startEditor(t *testing.T, directories ...string) *editor {
	return startEditorWithArgs(t, nil, directories...)
}

func startEditorWithArgs(t *testing.T, goplsArgs []string, directories ...string) *editor {
	cmd := exec.Command(buildGopls(t), goplsArgs...)
	cmd.Dir = t.TempDir()
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())

	e := &editor{t: t, versions: map[string]int{}, latest: map[string]publishDiagnosticsParams{}}
	stream := jsonrpc2.NewBufferedStream(struct {
		io.Reader
		io.WriteCloser
	}{stdout, stdin}, jsonrpc2.VSCodeObjectCodec{})
	e.conn = jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.HandlerWithError(e.handle))
	t.Cleanup(func() {
		e.call("shutdown", nil, nil)
		require.NoError(t, e.conn.Close())
		require.NoError(t, cmd.Wait(), "gopls must stop when its input ends")
	})

	var workspace []object
	for _, directory := range directories {
		workspace = append(workspace, object{"uri": toFileURI(directory), "name": directory})
	}
	e.call("initialize", object{"workspaceFolders": workspace, "capabilities": object{}}, nil)
	e.notify("initialized", object{})
	return e
}

func toFileURI(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func (e *editor) handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	if request.Method != "textDocument/publishDiagnostics" {
		return nil, nil
	}
	var p publishDiagnosticsParams
	err := json.Unmarshal(*request.Params, &p)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.latest[p.URI] = p
	return nil, err
}

func (e *editor) call(method string, params, response any) {
	require.NoError(e.t, e.conn.Call(context.Background(), method, params, response))
}

func (e *editor) notify(method string, params any) {
	require.NoError(e.t, e.conn.Notify(context.Background(), method, params))
}

func (e *editor) openFile(path string) {
	e.versions[path] = 1
	e.notify("textDocument/didOpen", object{
		"textDocument": object{"uri": toFileURI(path), "languageId": "go", "version": 1, "text": readFile(e.t, path)},
	})
}

// changeFile edits the buffer without saving the file.
func (e *editor) changeFile(path, text string) {
	e.versions[path]++
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": toFileURI(path), "version": e.versions[path]},
		"contentChanges": []object{{"text": text}},
	})
}

// waitForDiagnostics waits until gopls publishes count diagnostics, from any source, on the current text of a file.
func (e *editor) waitForDiagnostics(path string, count int) []diagnostic {
	e.t.Helper()
	require.Len(e.t, e.pullDiagnostics(path), count)
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		e.mu.Lock()
		p := e.latest[toFileURI(path)]
		e.mu.Unlock()
		if p.Version == e.versions[path] && len(p.Diagnostics) == count {
			return p.Diagnostics
		}
		require.True(e.t, time.Now().Before(deadline), "expected %d diagnostics, got %+v", count, p)
	}
}

// saveFile writes text, which must be the buffer's content, to path.
func (e *editor) saveFile(path, text string) {
	writeFile(e.t, path, text)
	e.notify("textDocument/didSave", object{"textDocument": object{"uri": toFileURI(path)}})
}

// waitForMessages waits until the messages that gopls publishes for path, one per line, match pattern.
func (e *editor) waitForMessages(path, pattern string) {
	e.t.Helper()
	expected := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		var messages []string
		e.mu.Lock()
		for _, d := range e.latest[toFileURI(path)].Diagnostics {
			messages = append(messages, d.Message)
		}
		e.mu.Unlock()
		if expected.MatchString(strings.Join(messages, "\n")) {
			return
		}
		require.True(e.t, time.Now().Before(deadline), "expected messages that match %s, got %q", pattern, messages)
	}
}

// pullDiagnostics requests the diagnostics of the current text. Unlike published diagnostics, an empty result
// is final.
func (e *editor) pullDiagnostics(path string) []diagnostic {
	var report struct{ Items []diagnostic }
	e.call("textDocument/diagnostic", object{"textDocument": object{"uri": toFileURI(path)}}, &report)
	return report.Items
}

// applyQuickFix returns the file's text after the one quick fix that a diagnostic offers.
func (e *editor) applyQuickFix(path string, d diagnostic) string {
	var actions []struct {
		Edit struct{ DocumentChanges []struct{ Edits []textEdit } }
	}
	e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": toFileURI(path)},
		"range":        d.Range,
		"context":      object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
	}, &actions)
	require.Len(e.t, actions, 1)
	require.Len(e.t, actions[0].Edit.DocumentChanges, 1)

	text := readFile(e.t, path)
	lines := strings.SplitAfter(text, "\n")
	offset := func(p position) int { return len(strings.Join(lines[:p.Line], "")) + p.Character }
	edits := actions[0].Edit.DocumentChanges[0].Edits
	slices.SortStableFunc(edits, func(a, b textEdit) int { return cmp.Compare(offset(a.Range.Start), offset(b.Range.Start)) })
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}
