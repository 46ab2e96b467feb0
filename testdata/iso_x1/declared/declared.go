// Declared systems, not packages, decide what may be shared.

package declared

import (
	"net/http"

	"example.com/fixtures/iso_x1/declared/cards"
	"example.com/fixtures/iso_x1/declared/loans"
	"example.com/fixtures/iso_x1/declared/partners"
)

type URLs struct{ Cards, Loans, Statements, Scores string }

func Bank(u URLs) (*cards.Client, *loans.Client, *partners.Statements) {
	hc := &http.Client{}
	return cards.New(u.Cards, hc), loans.New(u.Loans, hc), partners.NewStatements(u.Statements, hc)
}

func Partners(u URLs) (*partners.Statements, *partners.Scores) {
	hc := &http.Client{}
	statements := partners.NewStatements(u.Statements, hc)
	scores := partners.NewScores(u.Scores, hc) // want "R-RES-ISO-X1"
	return statements, scores
}
