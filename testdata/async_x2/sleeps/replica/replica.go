package replica

import "time"

func WaitForSync() { time.Sleep(20 * time.Second) }
