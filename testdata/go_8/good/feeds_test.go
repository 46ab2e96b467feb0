// Test files get no findings.

package feeds

//reslint:ignore
var sample = Billing{}
