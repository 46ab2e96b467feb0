package output

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"

	"github.com/reslint/reslint/internal/baseline"
)

// computeFingerprints returns a unique hash for each of the sorted findings. The hashes are independent of
// line numbers.
func computeFingerprints(findings []Finding) []string {
	located := make([]baseline.Finding, len(findings))
	for i, f := range findings {
		located[i] = baseline.Finding{Rule: f.Rule, File: f.File, Line: f.Line, Column: f.Column}
	}
	hashes := make([]string, len(findings))
	seen := map[baseline.Identity]int{}
	for i, id := range baseline.ComputeIdentities(located, os.ReadFile) {
		id.Code = ""
		seen[id]++
		hashes[i] = hashToHex(16, fmt.Appendf(nil, "%q %q %q %q %d", id.Rule, id.File, id.In, id.At, seen[id]))
	}
	return hashes
}

func hashToHex(size int, data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:size])
}
