// An adapter with one constructor that makes a pool and one that borrows it.

package labels

import "net/http"

type Printer struct {
	base string
	hc   *http.Client
}

func New(base string) *Printer {
	return On(base, &http.Transport{ForceAttemptHTTP2: true})
}

func On(base string, rt http.RoundTripper) *Printer {
	return &Printer{base: base, hc: &http.Client{Transport: rt}}
}

func (p *Printer) Print(id string) error {
	resp, err := p.hc.Post(p.base+"/labels/"+id, "", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
