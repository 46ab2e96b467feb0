package reports

import (
	"bytes"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/mapview"
)

// waitTimeout bounds the test of one page, with a margin for a loaded machine.
const waitTimeout = 3 * time.Minute

func startBrowser(t *testing.T) *rod.Browser {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("RESLINT_NO_SKIP") != "1" {
		t.Skip("chromium is not on PATH; install it to test the map's page")
	}
	require.NoError(t, err)

	// Chromium refuses to sandbox itself as root.
	process := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update")
	address, err := process.Launch()
	require.NoError(t, err)
	t.Cleanup(func() {
		process.Kill()
		process.Cleanup()
	})
	browser := rod.New().ControlURL(address)
	require.NoError(t, browser.Connect())
	return browser
}

// mapPage is the map, opened from a file as a user would.
type mapPage struct{ *rod.Page }

// errorRecorderScript records script errors and Content Security Policy violations.
const errorRecorderScript = `window.problems = [];
addEventListener("error", e => problems.push(e.message));
addEventListener("securitypolicyviolation", e => problems.push("blocked " + e.blockedURI));`

func openMap(t *testing.T, browser *rod.Browser, packages []callmap.Package, errors ...string) mapPage {
	var html bytes.Buffer
	require.NoError(t, mapview.Write(&html, mapview.HTML, packages, mapview.Options{Dir: "/shop", Errors: errors}))
	file := filepath.Join(t.TempDir(), "map.html")
	require.NoError(t, os.WriteFile(file, html.Bytes(), 0o600))

	page := browser.MustPage().Timeout(waitTimeout).WithPanic(func(failure any) { t.Fatal(failure) })
	page.MustSetViewport(1440, 900, 1, false).MustEvalOnNewDocument(errorRecorderScript)
	page.MustNavigate((&url.URL{Scheme: "file", Path: file}).String()).MustWaitLoad()
	t.Cleanup(func() {
		require.Empty(t, page.MustEval(`() => problems`).Arr())
		require.Zero(t, page.MustEval(`() => performance.getEntriesByType("resource").length`).Int(), "the page loads nothing")
		page.MustClose()
	})
	return mapPage{page}
}

// countVisible counts the elements that match and are displayed.
func (p mapPage) countVisible(selector string) int {
	return p.MustEval(`s => [...document.querySelectorAll(s)].filter(e => e.checkVisibility()).length`, selector).Int()
}

func (p mapPage) getText(selector string) string {
	return p.MustEval(`s => document.querySelector(s).textContent`, selector).Str()
}

// listVisibleTexts returns the rendered text of each element that matches and is displayed.
func (p mapPage) listVisibleTexts(selector string) (texts []string) {
	for _, text := range p.MustEval(`s => [...document.querySelectorAll(s)].filter(e => e.checkVisibility()).map(e => e.innerText)`, selector).Arr() {
		texts = append(texts, text.Str())
	}
	return texts
}

// selectSystem clicks the diagram's node of the system name.
func (p mapPage) selectSystem(name string) {
	p.MustElementByJS(`name => [...document.querySelectorAll(".node.system")].find(e => e.querySelector("text").textContent === name)`, name).MustClick()
}
