package construction_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/construction"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/stagetest"
)

const source = `package p

import ("net/http"; "time")

func NewClient(timeout time.Duration) *http.Client {
	transport := &http.Transport{ResponseHeaderTimeout: time.Second}
	return &http.Client{Transport: transport, Timeout: timeout}
}

func NewTransport() *http.Transport { return &http.Transport{ResponseHeaderTimeout: time.Minute} }
`

func TestNestedSettingsShareOneConstruction(t *testing.T) {
	analyzed := stagetest.Analyze(t, source)
	finder, fn := construction.NewFinder(analyzed.Code.Callees, analyzed.Code.Values), stagetest.FindFunc(t, analyzed, "NewClient").SSA
	client := ssautil.ListReturns(fn)[0].Results[0]
	var constructions []ssa.Value
	for instr := range ssautil.Instructions(fn) {
		if ssautil.Is[*ssa.Store](instr) {
			constructions = append(constructions, finder.FindConstructionAt(instr))
		}
	}
	require.Len(t, constructions, 3)
	for _, actual := range constructions {
		assert.Same(t, client, actual)
	}
}

func TestInventoryListsOnlyTransportsWithoutClient(t *testing.T) {
	analyzed := stagetest.Analyze(t, source)
	clients := construction.NewFinder(analyzed.Code.Callees, analyzed.Code.Values).BuildInventory(analyzed.Code.Source, analyzed.Code.Policies).Clients
	require.Len(t, clients, 2)

	assert.Equal(t, "NewClient", clients[0].In.Name)
	assert.Equal(t, policy.NewConstant(float64(time.Second)), clients[0].ReadTimeout)
	assert.True(t, clients[0].TotalTimeout.IsConfigured())

	assert.Equal(t, "NewTransport", clients[1].In.Name)
	assert.Equal(t, policy.NewConstant(float64(time.Minute)), clients[1].ReadTimeout)
}
