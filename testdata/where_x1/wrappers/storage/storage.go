// A package named storage that goes over the network.

package storage

import "net/http"

type Remote struct{ Base string }

func (r Remote) Count() (int, error) {
	resp, err := http.Head(r.Base)
	if err != nil {
		return 0, err
	}
	return int(resp.ContentLength), resp.Body.Close()
}
