// client-go repeats a response only after a Retry-After header, so that its caller's retry is not redundant.
package kubernetes

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

func DeletePod(ctx context.Context, host string) error {
	client := corev1.NewForConfigOrDie(&rest.Config{Host: host, Timeout: 5 * time.Second})
	return retry.Do(func() error { return client.Pods("default").Delete(ctx, "name", metav1.DeleteOptions{}) }, retry.Attempts(2))
}

func GetPod(ctx context.Context) error {
	config, _ := rest.InClusterConfig()
	config.Timeout = 5 * time.Second
	_, err := corev1.NewForConfigOrDie(config).Pods("default").Get(ctx, "name", metav1.GetOptions{})
	return err
}
