package escape

// solver computes the least fixed point of a system of equations on demand. It records which values
// each equation reads, and evaluates the equation again when one of them grows.
type solver[Key comparable, Value any] struct {
	// evaluate is the equation of a key. It reads other values through solve.
	evaluate func(Key) Value
	// join returns the least upper bound, and whether that is greater than current. The zero Value is the bottom.
	join func(current, next Value) (joined Value, hasGrown bool)

	values     map[Key]Value
	dependents map[Key][]Key
	// active is the stack of the keys under evaluation.
	active []Key
}

func newSolver[Key comparable, Value any](evaluate func(Key) Value, join func(current, next Value) (Value, bool)) *solver[Key, Value] {
	return &solver[Key, Value]{evaluate: evaluate, join: join, values: map[Key]Value{}, dependents: map[Key][]Key{}}
}

// solve returns the value of key. It is final, except when an equation asks for a key on a cycle with its own.
func (s *solver[Key, Value]) solve(key Key) Value {
	if _, isKnown := s.values[key]; !isKnown {
		var bottom Value
		s.values[key] = bottom
		s.update(key)
	}
	if len(s.active) > 0 {
		s.dependents[key] = append(s.dependents[key], s.active[len(s.active)-1])
	}
	return s.values[key]
}

func (s *solver[Key, Value]) update(key Key) {
	s.active = append(s.active, key)
	next := s.evaluate(key)
	s.active = s.active[:len(s.active)-1]

	joined, hasGrown := s.join(s.values[key], next)
	if !hasGrown {
		return
	}
	s.values[key] = joined
	// Each dependent registers itself again when it reads the new value.
	dependents := s.dependents[key]
	delete(s.dependents, key)
	isUpdated := map[Key]bool{}
	for _, dependent := range dependents {
		if !isUpdated[dependent] {
			isUpdated[dependent] = true
			s.update(dependent)
		}
	}
}
