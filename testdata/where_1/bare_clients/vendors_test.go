// Test files get no findings.

package vendors

import "net/http"

func Download(u string) (*http.Response, error) { return http.Get(u) }
