package term

import (
	"fmt"
	"go/token"
	"path"
	"strconv"
	"strings"
)

var functionOperators = map[Operator]string{Min: "min", Max: "max", Pow: "pow"}

// String prints t as an expression, such as http.Client.Get($0.client, "https://example.com").
// $n is parameter n, and ? is an unknown value.
func (t *Term) String() string {
	text := t.formatWithoutFields()
	if len(t.Fields) == 0 && t.Op != OpObject {
		return text
	}
	fields := Map(t.Fields, func(field Field) string { return field.Name + ": " + field.Value.String() })
	return text + "{" + strings.Join(fields, ", ") + "}"
}

func (t *Term) formatWithoutFields() string {
	name := t.Name
	if name != "" {
		name = path.Base(name)
	}
	switch t.Op {
	case OpZero:
		return "nil"
	case OpNumber:
		return strconv.FormatFloat(t.Number, 'f', -1, 64)
	case OpText:
		return strconv.Quote(t.Text)
	case OpParam:
		return "$" + strconv.Itoa(t.Index)
	case OpGlobal, OpObject:
		return name
	case OpField:
		return t.Args[0].String() + "." + t.Name
	case OpCall:
		return fmt.Sprintf("%s(%s)", name, formatAll(t.Args, ", "))
	case OpFunc:
		return "func " + name
	case OpList:
		return "[" + formatAll(t.Args, ", ") + "]"
	case OpUnion:
		return "(" + formatAll(t.Args, " | ") + ")"
	case OpBinary:
		if function, ok := functionOperators[Operator(t.Index)]; ok {
			return fmt.Sprintf("%s(%s)", function, formatAll(t.Args, ", "))
		}
		return "(" + formatAll(t.Args, " "+token.Token(t.Index).String()+" ") + ")"
	case OpApply:
		return fmt.Sprintf("%s(%s)", t.Args[0], formatAll(t.Args[1:], ", "))
	case OpUpdate:
		return fmt.Sprintf("update(%s)", formatAll(t.Args, ", "))
	case OpResult:
		return fmt.Sprintf("result%d.%d", t.Site.Index, t.Index)
	case OpAlloc:
		return fmt.Sprintf("new%d", t.Site.Index)
	case OpRef:
		return fmt.Sprintf("&%d", t.Index)
	case OpError:
		return fmt.Sprintf("error(%s)", t.Args[0])
	case OpResponse:
		return fmt.Sprintf("response(%s)", t.Args[0])
	}
	return "?"
}

func formatAll(terms []*Term, separator string) string {
	return strings.Join(Map(terms, (*Term).String), separator)
}
