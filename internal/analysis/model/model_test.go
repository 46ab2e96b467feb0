package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/stagetest"
)

func TestSystemIsNamedByHost(t *testing.T) {
	result := stagetest.Analyze(t, `package p

import ("fmt"; "net/http")

const base = "https://API.bank.example"

type Geo struct{ address string }

//reslint:system maps
type Declared struct{}

func NewGeo() *Geo { return &Geo{"http://geo:8080"} }

func Constant() { http.Get("http://stock") }
func Concatenated(path string) { http.Get(base + path) }
func Formatted(id int) { http.Get(fmt.Sprintf("%s/accounts/%d", base, id)) }
func Credentials() { http.Get("https://user:secret@mail.example/send") }
func (g *Geo) Field() { http.Get(g.address + "/find") }
func (Declared) Call() { http.Get(base) }
func Configured(url string) { http.Get(url) }
func PartialHost(domain string) { http.Get("https://api." + domain) }
func PartialLabel(suffix string) { http.Get("https://api" + suffix) }
func Loopback() { http.Get("http://localhost:9000/") }

func getOneHost(url string) { http.Get(url) }
func OneHost() { getOneHost(base + "/a"); getOneHost(base + "/b") }

func getTwoHosts(url string) { http.Get(url) }
func TwoHosts() {
	getTwoHosts(base + "/a"); getTwoHosts(base + "/b"); getTwoHosts(base + "/c"); getTwoHosts(base + "/d")
	getTwoHosts("https://mail.example"); getTwoHosts(base + "/e")
}
`)
	names := map[string]string{}
	for _, call := range result.Calls {
		names[call.In.String()] = call.System.Name
	}
	assert.Equal(t, map[string]string{
		"Constant": "stock", "Concatenated": "api.bank.example", "Formatted": "api.bank.example", "Credentials": "mail.example",
		"Geo.Field": "geo", "Declared.Call": "maps", "getOneHost": "api.bank.example",
		"Configured": "p", "PartialHost": "p", "PartialLabel": "p", "Loopback": "p", "getTwoHosts": "p",
	}, names)
}

func TestUncheckedListsStandardNetworkClients(t *testing.T) {
	result := stagetest.Analyze(t, `package p

import ("context"; "crypto/tls"; "net"; "net/http"; "net/smtp")

func Mail() error { return smtp.SendMail("mail:25", nil, "", nil, nil) }
func Scan(address string) (net.Conn, error) { return net.Dial("tcp", address) }
func Secure() { go tls.Dial("tcp", "scanner:1", nil) }
func Listen() { net.Listen("tcp", ":80") }

var transport = &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}}
`)
	var listed []string
	for _, call := range result.Unchecked {
		listed = append(listed, call.In.String()+" "+call.Callee+": "+call.Reason)
	}
	assert.Equal(t, []string{"Mail smtp.SendMail: smtp", "Scan net.Dial: raw connection", "Secure tls.Dial: raw connection"}, listed)
}
