package reg

import (
	"sync"
)

type Registry[T any] struct {
	mu sync.Mutex
	m  map[string]T
}

func (r *Registry[T]) Get(k string) T { r.mu.Lock(); defer r.mu.Unlock(); return r.m[k] }

func (r *Registry[T]) Put(k string, v T) { r.m[k] = v }
