package config

import (
	"fmt"
	"math"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxWordLength bounds the cost of the edit distance on long input.
const maxWordLength = 256

// FindNearest returns the element of valid with the smallest case-insensitive edit distance to word, or "" if
// none is near. A rule ID may omit its "R-RES-" prefix. It returns the first element on a tie.
func FindNearest(word string, valid []string) string {
	word = normalizeWord(word[:min(len(word), maxWordLength)])
	// A transposition has the distance 2. Between longer words, a distance above 3 is a different word.
	maxDistance := min(max((len(word)+1)/3, 1), 3)
	nearest, minDistance := "", math.MaxInt
	for _, candidate := range valid {
		normalized := normalizeWord(candidate)
		distance := levenshtein.ComputeDistance(word, normalized)
		isAbbreviation := len(word) >= 4 && strings.HasPrefix(normalized, word)
		if (distance <= maxDistance || isAbbreviation) && distance < minDistance {
			nearest, minDistance = candidate, distance
		}
	}
	return nearest
}

func normalizeWord(word string) string { return strings.TrimPrefix(strings.ToLower(word), "r-res-") }

// FormatSuggestion returns "; did you mean NEAREST?", with the result of FindNearest in the given format, or ""
// if there is none.
func FormatSuggestion(format, word string, valid []string) string {
	if nearest := FindNearest(word, valid); nearest != "" {
		return "; did you mean " + fmt.Sprintf(format, nearest) + "?"
	}
	return ""
}
