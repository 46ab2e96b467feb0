package main

import (
	"context"
	"google.golang.org/grpc"
	"os"
)

type searchCmd struct{ addr string }

// Run is found by reflection, as kong does. The program serves nothing.
func (c *searchCmd) Run() error { return c.search() }

func (c *searchCmd) search() error {
	conn, err := grpc.NewClient(c.addr) // Once per process
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Invoke(context.Background(), "/s.S/Search", nil, nil)
}

type listCmd struct{}

// A fan-out in another command, which drains a closed channel.
func (listCmd) Run(ids []string) {
	results := make(chan string, len(ids))
	for _, id := range ids {
		results <- id
	}
	close(results)
	for result := range results {
		os.Remove(result)
	}
}

var commands = map[string]any{"search": &searchCmd{}, "list": listCmd{}}

func main() { dispatch(commands[os.Args[1]]) }

var dispatch func(any)
