// An attempt limit is evaluated with the integer arithmetic of Go.

package arithmetic

import "net/http"

func QuotientOfFive(client *http.Client, url string) (err error) {
	budget := 17
	attempts := budget / 3
	for range attempts {
		if _, err = client.Head(url); err == nil {
			break
		}
	}
	return err
}

func QuotientOfSix(client *http.Client, url string) (err error) {
	budget := 18
	attempts := budget / 3
	for range attempts { // want "R-RES-WHERE-3"
		if _, err = client.Head(url); err == nil {
			break
		}
	}
	return err
}

func Smaller(client *http.Client, url string) (err error) {
	requested := 40
	attempts := min(requested, 4)
	for range attempts {
		if _, err = client.Head(url); err == nil {
			break
		}
	}
	return err
}

func Larger(client *http.Client, url string) (err error) {
	requested := 2
	attempts := max(requested, 9)
	for range attempts { // want "R-RES-WHERE-3"
		if _, err = client.Head(url); err == nil {
			break
		}
	}
	return err
}
