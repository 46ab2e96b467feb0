// Each level of a recursion creates the instance for the next.
package main

import (
	"context"
	"net/http"

	"example.com/fixtures/linking/port"
)

type Leaf struct{}

func (a *Leaf) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://leaf.example.com")) // expect: protected
	return err
}

type node struct{ leaf port.Notifier }

func (n *node) Notify(ctx context.Context, text string) error {
	if text == "" {
		return n.leaf.Notify(ctx, text)
	}
	var child port.Notifier = &node{n.leaf}
	return child.Notify(ctx, text[1:])
}

func main() {
	_ = http.ListenAndServe(":8080", port.NewHandler(&node{port.Protect(&Leaf{})}))
}
