package overflowlimiter

import "golang.org/x/time/rate"

type Limits struct {
	byTool map[string]*rate.Limiter
	rate   rate.Limit
}

func (l *Limits) get(tool string) *rate.Limiter {
	if lim, ok := l.byTool[tool]; ok {
		return lim
	}
	if len(l.byTool) >= 1000 {
		return rate.NewLimiter(l.rate, 1)
	}
	lim := rate.NewLimiter(l.rate, 1)
	l.byTool[tool] = lim
	return lim
}

func (l *Limits) Allow(tool string) bool {
	return l.get(tool).Allow()
}
