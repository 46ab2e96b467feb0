// Shared gobreaker v1 settings, with and without a hook.

package defaults

import (
	"log/slog"

	"github.com/sony/gobreaker"
)

func Quiet(name string) gobreaker.Settings { return gobreaker.Settings{Name: name} }

func Logged(name string) gobreaker.Settings {
	st := Quiet(name)
	st.OnStateChange = func(name string, _, to gobreaker.State) { slog.Warn("breaker changed", "name", name, "to", to) }
	return st
}
