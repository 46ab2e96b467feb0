// GitLab's client retries five times, and GitHub's never.
package forges

import (
	"context"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/google/go-github/v84/github"
	gitlab "gitlab.com/gitlab-org/api/client-go/v2"
)

func GitLab(ctx context.Context, token string) error {
	client, _ := gitlab.NewClient(token, gitlab.WithBaseURL("https://git.example.com"))
	return retry.Do(func() error { _, _, err := client.Users.CurrentUser(gitlab.WithContext(ctx)); return err }, retry.Attempts(2)) // want `12 requests`
}

func GitLabWithoutRetries(ctx context.Context, token string, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	client, _ := gitlab.NewClient(token, gitlab.WithoutRetries())
	return retry.Do(func() error { _, _, err := client.Users.CurrentUser(gitlab.WithContext(ctx)); return err })
}

func GitHub(ctx context.Context, token string) error {
	client := github.NewClient(&http.Client{Timeout: time.Second}).WithAuthToken(token)
	return retry.Do(func() error { _, _, err := client.Users.Get(ctx, ""); return err }, retry.Attempts(2))
}

func GitHubIterator(ctx context.Context) error {
	for _, err := range github.NewClient(nil).Repositories.ListTagsIter(ctx, "owner", "name", nil) {
		if err != nil {
			return err
		}
	}
	return nil
}
