package catalog

import "strings"

// The names of the settings that are not written where their value is.
const (
	// PolicyNameField is the field of a breaker's settings that holds its name.
	PolicyNameField = "Name"
	// TripPredicateField is the field of a breaker's settings that compares the counts with thresholds.
	TripPredicateField = "ReadyToTrip"
	// DialTimeoutSetting is the connect timeout of the dialer that a transport uses.
	DialTimeoutSetting = "Dialer.Timeout"
)

// IsDialerType reports whether the type with the qualified name opens connections for any protocol.
func IsDialerType(qualifiedName string) bool { return qualifiedName == "net.Dialer" }

// IsDefaultTransportValue reports whether http.DefaultTransport has value, in nanoseconds, for the setting name.
func IsDefaultTransportValue(name string, value float64) bool {
	return name == DialTimeoutSetting && value == 30*second
}

// IsRoundTripperType reports whether the type with the qualified name is the interface of HTTP transports.
func IsRoundTripperType(qualifiedName string) bool { return qualifiedName == "net/http.RoundTripper" }

// IsHTTPMessageKey reports whether the symbol with the catalog key is a source of HTTP message data, such as a header.
func IsHTTPMessageKey(key string) bool { return strings.HasPrefix(key, "net/http.") }

// IsOptionName reports whether name is that of an option or setter that is named after its setting, such as WithDelay.
func IsOptionName(name string) bool {
	isOption := strings.HasPrefix(name, "With") && name != "With"
	return isOption || strings.HasPrefix(name, "Set")
}
