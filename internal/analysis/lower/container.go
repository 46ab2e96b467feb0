package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

func findContainerRole(symbol *callee.Symbol) catalog.ContainerRole {
	return catalog.LookupContainerRole(typesutil.GetPackagePath(symbol.Func), symbol.Func.Name())
}

// lowerInjection gives step the arguments of call, without the receiver and with the variadic ones listed separately.
func (b *bodyBuilder) lowerInjection(step *wiring.Step, call ssa.CallInstruction, symbol *callee.Symbol) {
	step.Role, step.EffectSet = findContainerRole(symbol), 0
	values := ssautil.ListArguments(call.Common())
	if symbol.IsMethod() {
		step.Flags, values = step.Flags|wiring.IsMethod, values[1:]
	}
	if symbol.Func.Signature().Variadic() {
		if elements, ok := ssautil.ListSliceElements(values[len(values)-1]); ok {
			values = slices.Concat(values[:len(values)-1], elements)
		}
	}
	for _, value := range values {
		dynamicType := ssautil.StripConversions(value).Type()
		switch {
		case !step.Role.TakesTypes():
			step.Args, step.Params = append(step.Args, b.linked.Evaluate(value)), append(step.Params, wiring.Slot{Type: formatSlotType(dynamicType)})
		case typesutil.IsPointer(dynamicType):
			step.Params = append(step.Params, b.lowerSlot(typesutil.Deref(dynamicType)))
		default:
			// A marker such as fx.Self() leaves the declared type.
			step.Params = append(step.Params, wiring.Slot{})
		}
	}
}

func formatSlotType(t types.Type) string {
	// A container compares types, so an alias is its target.
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return "*" + formatSlotType(t.Elem())
	case *types.Slice:
		return "[]" + formatSlotType(t.Elem())
	default:
		return types.TypeString(t, nil)
	}
}

// lowerSlots describes parameters or results. It omits the error of a constructor, which is last.
func (l *Lowerer) lowerSlots(variables *types.Tuple) []wiring.Slot {
	var slots []wiring.Slot
	for variable := range variables.Variables() {
		slots = append(slots, l.lowerSlot(variable.Type()))
	}
	if last := len(slots) - 1; last >= 0 && typesutil.IsError(variables.At(last).Type()) {
		return slots[:last]
	}
	return slots
}

func (l *Lowerer) lowerSlot(t types.Type) wiring.Slot {
	slot := wiring.Slot{Type: formatSlotType(t)}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok || !slices.ContainsFunc(typesutil.ListFields(t), isContainerStructMarker) {
		return slot
	}
	slot.Struct = l.Callees.GetTypeRef(t)
	for i, field := range typesutil.ListFields(t) {
		if field.Exported() && !isContainerStructMarker(field) {
			slot.Fields = append(slot.Fields, wiring.FieldSlot{Selector: l.Values.GetFieldRef(t, i).Selector, Slot: l.lowerSlot(field.Type()).WithTag(fields.Tag(i))})
		}
	}
	return slot
}

func isContainerStructMarker(field *types.Var) bool {
	declared := typesutil.FindTypeName(field.Type())
	return field.Embedded() && declared != nil && catalog.IsContainerStructMarker(typesutil.GetPackagePath(declared), declared.Name())
}

func (r *renumberer) copySlots(slots []wiring.Slot) []wiring.Slot { return term.Map(slots, r.copySlot) }

func (r *renumberer) copySlot(slot wiring.Slot) wiring.Slot {
	slot.Struct = r.copyType(slot.Struct)
	slot.Fields = term.Map(slot.Fields, func(field wiring.FieldSlot) wiring.FieldSlot {
		return wiring.FieldSlot{Selector: r.copyTerm(field.Selector), Slot: r.copySlot(field.Slot)}
	})
	return slot
}
