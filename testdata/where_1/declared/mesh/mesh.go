// Functions that the settings declare as policies.

package mesh

func Run(fn func() error) error { return fn() }

func Bound(fn func() error) error { return fn() }
