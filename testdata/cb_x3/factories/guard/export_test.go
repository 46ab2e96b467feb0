// With these tests, hosts build this package, tax and quotes twice. Findings must not depend on that.

package guard

var ForNumbers = For[int]
