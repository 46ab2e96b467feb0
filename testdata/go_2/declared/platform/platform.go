// A policy whose body says nothing about what it does.

package platform

var Engine func(fn func() error) error

func Guard(fn func() error) error { return Engine(fn) }
