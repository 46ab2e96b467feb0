// A project's own way to open a gRPC connection.

package dial

import "google.golang.org/grpc"

func Service(target string, opts ...grpc.DialOption) (*grpc.ClientConn, error) {
	return grpc.NewClient(target, append(opts, grpc.WithUserAgent("shop"))...)
}
