// Directives that are malformed, name an unknown rule or give no reason.

package feeds

import "net/http"

func Fetch(u string) {
	/* want "R-RES-GO-8" */ //reslint:ignore
	_, _ = http.Get(u)
	/* want "R-RES-GO-8" */ //reslint:ignore R-RES-WHERE-1
	_, _ = http.Get(u)
	/* want "R-RES-GO-8" */ //reslint:ignore R-RES-WHERE-99 the mesh protects this route
	_, _ = http.Get(u)
	/* want "R-RES-GO-8" */ //reslint:ignore the mesh protects this route
	_, _ = http.Get(u)
	/* want "R-RES-GO-8" */ //reslint:ingore R-RES-WHERE-1 the mesh protects this route
	_, _ = http.Get(u)
	/* want "R-RES-GO-8" */ //reslint:
	_, _ = http.Get(u)
	_, _ = http.Get(u) /* want "R-RES-GO-8" */ //reslint:ignore R-RES-WHERE-1
}

type (
	/* want "R-RES-GO-8" */ //reslint:system
	Nameless                struct{}

	/* want "R-RES-GO-8" */ //reslint:system billing public
	UnknownKind             struct{}

	/* want "R-RES-GO-8" */ //reslint:system billing internal prod
	ExtraWord               struct{}
)
