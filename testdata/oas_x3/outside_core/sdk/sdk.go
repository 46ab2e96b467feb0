// An SDK that re-exports a generated type.

package sdk

import "example.com/fixtures/gen/identityapi"

type User = identityapi.User
