package again

import "time"

type Group interface{ Child(func()) error }

func Forever(work func(), g Group) {
	for {
		if err := g.Child(func() { work() }); err == nil {
			return
		}
		time.Sleep(time.Second)
	}
}
