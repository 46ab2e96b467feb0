package web

import (
	"net/http"
)

type Options struct{ Guarded bool }

func New(o Options) *http.Client {
	if !o.Guarded {
		return &http.Client{}
	}
	return &http.Client{Transport: &http.Transport{}}
}
