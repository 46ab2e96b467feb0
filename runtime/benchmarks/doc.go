// Package benchmarks compares the runtime with its peers, and tests it against
// the client libraries whose errors it reads. It is a module of its own so that
// users of the runtime need none of them.
package benchmarks
