package dur

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

func Parse(s string) (time.Duration, error) {
	d, err := time.ParseDuration(s)
	if err == nil {
		return d, nil
	}
	if days, ok := strings.CutSuffix(s, "d"); ok {
		n, err := strconv.Atoi(days)
		if err != nil {
			return 0, errors.New("bad duration")
		}
		return time.Duration(n) * 24 * time.Hour, nil
	}
	return 0, errors.New("bad duration")
}
