package callmap_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/stagetest"
	"github.com/reslint/reslint/internal/callmap"
)

func TestEntryPointsGetTheWorstCaseOfEachSystem(t *testing.T) {
	mapped := callmap.Build(stagetest.Analyze(t, `package p

import ("net/http"; "time")

var fast, slow = &http.Client{Timeout: time.Second}, &http.Client{Timeout: 5 * time.Second}

func Order(w http.ResponseWriter, _ *http.Request) {
	fast.Get("https://bank.example/balance")
	slow.Post("https://bank.example/charge", "", nil)
	http.Get("https://stock.example/")
	respond(w, nil)
}

func Notify(http.ResponseWriter, *http.Request) { go http.Get("https://mail.example/") }

func respond(http.ResponseWriter, *http.Request) {}
`).Package)
	dependencies := map[string][]callmap.Dependency{}
	for _, entry := range mapped.EntryPoints {
		dependencies[entry.Function] = entry.Dependencies
	}
	once, unlimited := callmap.Bound[int64]{Known: true, Value: 1}, callmap.Bound[time.Duration]{Known: true, Unlimited: true}
	assert.Equal(t, map[string][]callmap.Dependency{
		"Order": {
			{System: "stock.example", CallCount: 1, Protected: callmap.No, Attempts: once, Wait: unlimited, Impact: callmap.Stalls},
			{
				System: "bank.example", CallCount: 2, Protected: callmap.No, Attempts: once,
				Wait: callmap.Bound[time.Duration]{Known: true, Value: 5 * time.Second}, Impact: callmap.Fails,
			},
		},
		"Notify": {{System: "mail.example", CallCount: 1, Protected: callmap.No, Attempts: once, Wait: unlimited, Impact: callmap.MayStall}},
	}, dependencies)
}

func TestSummarizeUncheckedGroupsRareReasons(t *testing.T) {
	items := []callmap.Unchecked{{Kind: callmap.UncheckedFunction, Reason: "analysis limit"}}
	for _, reason := range []string{"smtp", "redis", "redis", "nats", "mongo", "amqp", "unresolved"} {
		items = append(items, callmap.Unchecked{Kind: callmap.UncheckedCall, Reason: reason})
	}
	assert.Equal(t, "7 calls (2 redis, 1 amqp, 1 mongo, 1 nats, 2 other), 1 function (analysis limit)", callmap.SummarizeUnchecked(items))
}
