// Constants are reported where they are used.

package limits

const Failures = 5
