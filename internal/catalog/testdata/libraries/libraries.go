// Package libraries pins the catalog's libraries that no fixture imports.
package libraries

import (
	_ "github.com/PuerkitoBio/rehttp"
	_ "github.com/alecthomas/kingpin/v2"
	_ "github.com/alecthomas/kong"
	_ "github.com/coder/websocket"
	_ "github.com/didip/tollbooth/v6"
	_ "github.com/didip/tollbooth/v7"
	_ "github.com/didip/tollbooth/v8"
	_ "github.com/go-co-op/gocron/v2"
	_ "github.com/gofiber/fiber/v3"
	_ "github.com/gofiber/fiber/v3/middleware/limiter"
	_ "github.com/gorilla/websocket"
	_ "github.com/grafana/dskit/backoff"
	_ "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	_ "github.com/jpillora/backoff"
	_ "github.com/labstack/echo/v5"
	_ "github.com/mercari/go-circuitbreaker"
	_ "github.com/pkg/errors"
	_ "github.com/urfave/cli/v2"
	_ "github.com/urfave/cli/v3"
	_ "go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
	_ "golang.org/x/oauth2"
)
