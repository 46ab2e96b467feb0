package mapview

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/reslint/reslint/internal/callmap"
)

const (
	unknown   = "unknown"
	unlimited = "unlimited"
)

// cellStatus selects the colour of a cell. The page uses it as a class.
type cellStatus string

const (
	present      cellStatus = "yes"
	missing      cellStatus = "no"
	undetermined cellStatus = "unknown"
	absent       cellStatus = "absent"
	bounded      cellStatus = "bounded"
	neutral      cellStatus = "neutral"
)

// cell is one value of a row, formatted once for the table and the page.
type cell struct {
	Text   string
	Status cellStatus
}

// headings name the cells that listCells returns.
var headings = []string{"Timeout", "Breaker", "Bulkhead", "Retry", "Attempts", "Max wait"}

func listCells(call callmap.Call) []cell {
	isUnprotected := call.Protected == callmap.No
	return []cell{
		newLayerCell(call.Timeout, isUnprotected),
		newLayerCell(call.Breaker, isUnprotected),
		newLayerCell(call.Bulkhead, isUnprotected && !call.Internal),
		newLayerCell(call.Retry, false),
		newAttemptsCell(call.Attempts),
		newWaitCell(call.Wait),
	}
}

func newCoverCell(cover callmap.Cover) cell { return cell{string(cover), cellStatus(cover)} }

func newAttemptsCell(attempts callmap.Bound[int64]) cell {
	return newBoundCell(attempts, func(n int64) string { return strconv.FormatInt(n, 10) })
}

func newWaitCell(wait callmap.Bound[time.Duration]) cell {
	return newBoundCell(wait, func(d time.Duration) string { return d.Round(min(d, time.Millisecond)).String() })
}

// newLayerCell marks an absent layer as missing only if isRequired.
func newLayerCell(layer callmap.Layer, isRequired bool) cell {
	switch {
	case layer.Cover == callmap.Yes:
		return cell{cmp.Or(layer.Value, "yes"), present}
	case layer.Cover != callmap.No:
		return cell{unknown, undetermined}
	case isRequired:
		return cell{cmp.Or(layer.Value, "missing"), missing}
	}
	return cell{"no", absent}
}

func newBoundCell[T int64 | time.Duration](bound callmap.Bound[T], format func(T) string) cell {
	switch {
	case bound.Unlimited:
		return cell{unlimited, missing}
	case !bound.Known:
		return cell{unknown, undetermined}
	}
	return cell{format(bound.Value), neutral}
}

func formatMethod(call callmap.Call) string { return cmp.Or(call.Method, unknown) }

// formatLocation returns file:line, or file alone if line is zero.
func formatLocation(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}
