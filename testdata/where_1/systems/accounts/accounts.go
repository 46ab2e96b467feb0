// An internal HTTP system belongs to another rule.

//reslint:system accounts internal
package accounts

import "net/http"

func Get(u string) (*http.Response, error) { return http.Get(u) }
