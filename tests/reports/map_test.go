package reports

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/callmap"
)

// generateLargeService has 500 calls from 50 packages to 32 systems, some of them shared.
func generateLargeService() []callmap.Package {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"billing", "customer", "stock", "receipt", "search", "notification_gateway", "geo", "fraud"}
	packages := make([]callmap.Package, 50)
	for i := range 500 {
		n := random.IntN(len(packages))
		system := n % 32
		if i%60 == 0 {
			system = random.IntN(32)
		}
		pkg := &packages[n]
		pkg.Dir = fmt.Sprintf("internal/adapters/%s%d", names[n%8], n)
		pkg.Path = "example.com/shop/" + pkg.Dir
		yes := callmap.Layer{Cover: callmap.Yes}
		call := callmap.Call{
			System: fmt.Sprintf("%s%d", names[system%8], system), Internal: system%5 == 0, Method: []string{"GET", "POST", "gRPC", ""}[i%4],
			Callee: "Client.Do", Package: pkg.Path, Function: fmt.Sprintf("Adapter.Operation%03d", i), File: "/shop/" + pkg.Dir + "/adapter.go", Line: i + 1,
			Timeout: callmap.Layer{Cover: callmap.Yes, Value: "5s"}, Breaker: yes, Bulkhead: yes, Retry: callmap.Layer{Cover: callmap.Yes, Value: "3 attempts"},
			Attempts: callmap.Bound[int64]{Known: true, Value: 3}, Wait: callmap.Bound[time.Duration]{Known: true, Value: 16500 * time.Millisecond}, Protected: callmap.Yes,
		}
		switch roll := random.IntN(6); {
		case n%3 == 0 && roll == 0:
			call.Timeout, call.Wait.Unlimited, call.Protected = callmap.Layer{Cover: callmap.No}, true, callmap.No
		case n%3 == 0 && roll == 1:
			call.Breaker.Cover, call.Protected = callmap.No, callmap.No
		case n%4 == 0 && roll == 2:
			call.Timeout, call.Wait.Known, call.Protected = callmap.Layer{Cover: callmap.Unknown}, false, callmap.Unknown
		}
		pkg.Calls = append(pkg.Calls, call)
	}
	return packages
}

func newDependency(system string, impact callmap.Impact) callmap.Dependency {
	dependency := callmap.Dependency{
		System: system, CallCount: 1, Protected: callmap.Yes, Impact: impact,
		Attempts: callmap.Bound[int64]{Known: true, Value: 3}, Wait: callmap.Bound[time.Duration]{Known: true, Value: 16500 * time.Millisecond},
	}
	if impact == callmap.Stalls {
		dependency.Attempts.Value, dependency.Wait.Unlimited = 1, true
	}
	return dependency
}

// shop has entry points with two, one and no dependencies, and a system with no dependent.
var shop = []callmap.Package{{
	Path: "example.com/shop", Dir: ".",
	Calls: []callmap.Call{{System: "bank", Protected: callmap.Yes}, {System: "stock", Protected: callmap.Yes}, {System: "geo", Protected: callmap.Yes}},
	EntryPoints: []callmap.EntryPoint{
		{Kind: "route", Route: "POST /orders", Dependencies: []callmap.Dependency{newDependency("bank", callmap.Fails), newDependency("stock", callmap.Fails)}},
		{Kind: "route", Route: "GET /items", Dependencies: []callmap.Dependency{newDependency("stock", callmap.Fails)}},
		{Kind: "route", Route: "GET /version"},
		{Kind: "job", Function: "Refunds.Run", Dependencies: []callmap.Dependency{newDependency("bank", callmap.Stalls)}},
	},
	Unchecked: []callmap.Unchecked{{Kind: callmap.UncheckedCall, Reason: "redis", Callee: "Client.Get", Function: "Cache.Load", File: "/shop/cache.go", Line: 9}},
}}

func countCalls(packages []callmap.Package, match func(callmap.Call) bool) int {
	n := 0
	for _, pkg := range packages {
		for _, call := range pkg.Calls {
			if match(call) {
				n++
			}
		}
	}
	return n
}

func TestMapPage(t *testing.T) {
	browser, service := startBrowser(t), generateLargeService()

	t.Run("shows every call, system and package", func(t *testing.T) {
		page := openMap(t, browser, service)
		protected := countCalls(service, func(c callmap.Call) bool { return c.Protected == callmap.Yes })
		assert.Contains(t, page.getText("#share"), fmt.Sprintf("%d%% %d of 500 calls fully protected", protected/5, protected))
		assert.Equal(t, 500, page.countVisible("tr.call"))
		assert.Equal(t, 32, page.countVisible(".node.system"))
		assert.Equal(t, 50, page.countVisible(".node.package"))
		assert.Equal(t, 3, page.MustEval(`() => new Set([...document.querySelectorAll(".edge")].map(e => getComputedStyle(e).stroke)).size`).Int())
	})

	t.Run("nothing overlaps or spills", func(t *testing.T) {
		page := openMap(t, browser, service)
		assert.Empty(t, page.MustEval(`() => {
			const boxes = s => [...document.querySelectorAll(s)].map(e => ({e, r: e.getBoundingClientRect()}));
			const overlapping = list => list.filter(a => list.some(b => a !== b &&
				a.r.left < b.r.right && b.r.left < a.r.right && a.r.top < b.r.bottom && b.r.top < a.r.bottom));
			const spilling = boxes(".node text").filter(({e, r}) => r.right > e.parentNode.querySelector("rect").getBoundingClientRect().right);
			return [...overlapping(boxes(".node rect")), ...overlapping(boxes(".node text")), ...spilling].map(({e}) => e.parentNode.dataset.key);
		}`).Arr())
		for _, width := range []int{390, 800, 1280, 1920} {
			page.MustSetViewport(width, 900, 1, false)
			assert.True(t, page.MustEval(`() => document.documentElement.scrollWidth <= innerWidth`).Bool(), "page at %d px", width)
			if width >= 1280 {
				assert.True(t, page.MustEval(`() => { const e = document.getElementById("calls"); return e.scrollWidth <= e.clientWidth }`).Bool(), "table at %d px", width)
			}
		}
	})

	t.Run("filters combine and clear", func(t *testing.T) {
		page := openMap(t, browser, service)
		page.MustElement("label.no").MustClick()
		assert.Equal(t, countCalls(service, func(c callmap.Call) bool { return c.Protected == callmap.No }), page.countVisible("tr.call"))
		page.MustElement("select").MustSelect("Missing breaker")
		assert.Equal(t, countCalls(service, func(c callmap.Call) bool { return c.Breaker.Cover == callmap.No }), page.countVisible("tr.call"))
		page.MustElement("[name=query]").MustInput("post EXTERNAL")
		expected := countCalls(service, func(c callmap.Call) bool { return c.Breaker.Cover == callmap.No && c.Method == "POST" && !c.Internal })
		assert.Positive(t, expected)
		assert.Equal(t, expected, page.countVisible("tr.call"))
		assert.Equal(t, fmt.Sprintf("%d of 500 calls shown", expected), page.getText("#shown"))

		page.MustElement("[name=query]").MustInput(" nowhere")
		assert.Zero(t, page.countVisible("#calls tbody"))
		assert.Equal(t, 1, page.countVisible("#calls .no-match"))
		page.MustElement("#clear").MustClick()
		assert.Equal(t, 500, page.countVisible("tr.call"))
		assert.Zero(t, page.countVisible(".faded"))
	})

	t.Run("the diagram selects, by mouse and by keyboard", func(t *testing.T) {
		page := openMap(t, browser, service)
		page.MustElement(".node.system").MustClick()
		worst := page.getText(".heading b")
		assert.Equal(t, countCalls(service, func(c callmap.Call) bool { return c.System == worst }), page.countVisible("tr.call"))
		assert.Equal(t, 1, page.countVisible(".node.system:not(.faded)"))

		page.MustElement(fmt.Sprintf(".node[data-key=%q]", service[7].Path)).MustFocus()
		page.Keyboard.MustType(input.Enter)
		assert.Equal(t, len(service[7].Calls), page.countVisible("tr.call"))
		page.Keyboard.MustType(input.Escape)
		assert.Equal(t, 500, page.countVisible("tr.call"))
	})

	t.Run("selecting a system shows the entry points that it affects", func(t *testing.T) {
		page := openMap(t, browser, shop)
		assert.Zero(t, page.countVisible(".impact"))

		page.selectSystem("bank")
		assert.Equal(t, []string{"If bank hangs: of 4 entry points, 1 stalls, 1 fails"}, page.listVisibleTexts(".impact h2"))
		assert.Equal(t, []string{"Refunds.Run", "POST /orders"}, page.listVisibleTexts(".impact .location b"))
		assert.Equal(t, []string{"stalls", "1", "unlimited", "fails", "3", "16.5s"}, page.listVisibleTexts(".impact .cell"))

		page.selectSystem("stock")
		assert.Equal(t, []string{"GET /items", "POST /orders"}, page.listVisibleTexts(".impact .location b"))
		page.selectSystem("geo")
		assert.Contains(t, page.listVisibleTexts(".impact h2")[0], "no route, RPC method or job is known to call it")

		page.MustElement(".node.package").MustClick()
		assert.Zero(t, page.countVisible(".impact"))
	})

	t.Run("the entry point tab follows the filters", func(t *testing.T) {
		page := openMap(t, browser, shop)
		page.MustElementR("#tabs label", "Entry points").MustClick()
		assert.Zero(t, page.countVisible("tr.call"))
		assert.Equal(t, []string{"Refunds.Run", "GET /items", "POST /orders", "GET /version"}, page.listVisibleTexts("#entries .location b"))

		// The second dependency of POST /orders shows the name once the first is hidden.
		page.selectSystem("stock")
		assert.Equal(t, []string{"GET /items", "POST /orders"}, page.listVisibleTexts("#entries .location b"))
		page.MustElement("[name=query]").MustInput("items")
		assert.Equal(t, 1, page.countVisible("tr.dependency"))
		page.Keyboard.MustType(input.Escape)
		assert.Equal(t, 5, page.countVisible("tr.dependency"))
	})

	t.Run("unchecked calls are listed and lower the share", func(t *testing.T) {
		page := openMap(t, browser, shop)
		assert.Contains(t, page.getText("#share"), "75% 3 of 3 calls fully protected, 1 more not checked")
		assert.Equal(t, []string{"1 call (redis)"}, page.listVisibleTexts("#unchecked-summary"))
		page.MustElementR("#tabs label", "Not checked").MustClick()
		assert.Equal(t, []string{"Cache.Load"}, page.listVisibleTexts("#unchecked .location b"))

		onlyUnchecked := openMap(t, browser, []callmap.Package{{Unchecked: shop[0].Unchecked}})
		assert.Equal(t, 1, onlyUnchecked.countVisible("tr.item"))
	})

	t.Run("names stay text", func(t *testing.T) {
		const name = `"'></title></script><u>&amp;`
		page := openMap(t, browser, []callmap.Package{{Path: name, Calls: []callmap.Call{{
			System: name, Method: name, Callee: name, Package: name, Function: name, File: "/shop/" + name,
			Timeout: callmap.Layer{Cover: callmap.Yes, Value: name},
		}},
			EntryPoints: []callmap.EntryPoint{{Route: name, Function: name, File: "/shop/" + name, Dependencies: []callmap.Dependency{{System: name}}}},
			Unchecked:   []callmap.Unchecked{{Kind: callmap.UncheckedCall, Reason: name, Detail: name, Callee: name, Function: name}},
		}}, name)
		assert.Empty(t, page.MustElements("u"))
		for _, selector := range []string{"h1 span", ".heading b", "#calls .location b", ".method", "#calls .cell", ".impact h2 b", ".impact .location b", "#entries .location b", ".system-name", "#unchecked .cell", "#errors pre"} {
			assert.Equal(t, name, page.getText(selector), selector)
		}
		page.MustElement(".node.package").MustClick()
		assert.Equal(t, "1 of 1 calls shown", page.getText("#shown"))
	})

	t.Run("no calls", func(t *testing.T) {
		assert.Contains(t, openMap(t, browser, nil).getText("body"), "No outbound calls found")
	})
}
