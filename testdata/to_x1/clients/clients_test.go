// Test files get no findings.

package clients

import "net/http"

func download(target string) (*http.Response, error) { return http.Get(target) }

var _ = download
