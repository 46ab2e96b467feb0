// Policies whose bodies say nothing about what they do.

package platform

var Engine func(fn func() error) error

func Persist(fn func() error) error { return Engine(fn) }

func Undeclared(fn func() error) error { return Engine(fn) }
