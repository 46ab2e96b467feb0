package retrying

import (
	"time"

	"example.com/wired/checkout"
)

// Payments retries a port, whose implementation only main knows.
type Payments struct{ Next checkout.Payments }

// Charge makes up to three attempts.
func (p *Payments) Charge() (err error) {
	for attempt := range 3 {
		if err = p.Next.Charge(); err == nil {
			return nil
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}
