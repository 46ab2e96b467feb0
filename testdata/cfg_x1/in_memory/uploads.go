// A wake-up channel is no bulkhead, and a wait for a variable loads no dependency.

package uploads

import (
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/avast/retry-go/v4"
)

type Uploader struct {
	client *http.Client
	wakeUp chan struct{}
}

func NewUploader(client *http.Client) *Uploader {
	return &Uploader{client: client, wakeUp: make(chan struct{}, 1)}
}

func (u *Uploader) Notify() {
	select {
	case u.wakeUp <- struct{}{}:
	default:
	}
}

func (u *Uploader) UploadNext(url string) (*http.Response, error) {
	<-u.wakeUp
	resp, err := u.client.Get(url)
	select {
	case u.wakeUp <- struct{}{}:
	default:
	}
	return resp, err
}

func WaitUntilIdle(pendingCount *atomic.Int64) error {
	return retry.Do(func() error {
		if pendingCount.Load() > 0 {
			return errors.New("uploads are pending")
		}
		return nil
	}, retry.Attempts(50), retry.Delay(time.Second))
}

func (u *Uploader) Fetch(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return u.client.Get(url) }, retry.MaxJitter(time.Second)) // want "the retry's jitter is hard-coded"
}
