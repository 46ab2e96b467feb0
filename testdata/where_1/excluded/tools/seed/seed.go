// The settings exclude this folder.

package seed

import "net/http"

func Load(u string) (*http.Response, error) { return http.Get(u) }
