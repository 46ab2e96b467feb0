// A retry reaches its POST through a cycle of calls, whichever member of the cycle is summarized first.

package recursion

import "net/http"

type Node struct {
	URL      string
	Children []Node
}

func ascend(client *http.Client, node Node) error {
	if len(node.Children) == 0 {
		_, err := client.Post(node.URL, "application/json", nil)
		return err
	}
	return descend(client, node)
}

func descend(client *http.Client, node Node) error { return walk(client, node.Children[0]) }

func walk(client *http.Client, node Node) error { return ascend(client, node) }

func UploadFromMiddle(client *http.Client, root Node, attempts int) (err error) {
	for range attempts { // want "R-RES-RE-X1"
		if err = descend(client, root); err == nil {
			break
		}
	}
	return err
}

func UploadFromEnd(client *http.Client, root Node, attempts int) (err error) {
	for range attempts { // want "R-RES-RE-X1"
		if err = walk(client, root); err == nil {
			break
		}
	}
	return err
}
