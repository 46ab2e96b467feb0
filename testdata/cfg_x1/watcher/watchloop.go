package watchloop

import (
	"time"
)

func Watch(changed func() bool, load func() error) {
	for {
		time.Sleep(30 * time.Second) // The period of a watcher, no retry delay
		if changed() {
			if err := load(); err != nil {
				continue
			}
			return
		}
	}
}
