package catalog

// ContainerRole is what a function of a dependency injection container does with its arguments.
type ContainerRole uint8

// The roles. A function with a role up to GroupsOptions returns an option of an application, unless it is a method of a container.
const (
	// ProvidesValues takes constructors, and SuppliesValues the values themselves.
	ProvidesValues ContainerRole = iota + 1
	SuppliesValues
	// DecoratesValues takes functions whose results replace their parameters, and ReplacesValues the replacements themselves.
	DecoratesValues
	ReplacesValues
	// InvokesFunctions takes functions to call, and PopulatesVariables pointers to fill.
	InvokesFunctions
	PopulatesVariables
	GroupsOptions
	// BuildsApplication takes options and runs them.
	BuildsApplication
	// AnnotatesFunction takes a function or a value, and annotations with the roles below.
	AnnotatesFunction
	// SetsResultTypes and SetsParamTypes take pointers to the types to use.
	SetsResultTypes
	SetsParamTypes
	// SetsResultTags and SetsParamTags take one struct tag for each position.
	SetsResultTags
	SetsParamTags
	// SetsResultName and SetsResultGroup take a name for all results.
	SetsResultName
	SetsResultGroup
)

// The names by which a struct describes the values that a container injects.
const (
	ContainerNameTag  = "name"
	ContainerGroupTag = "group"
	// ContainerFlattenOption follows the name of a group whose members are the elements of a result.
	ContainerFlattenOption = "flatten"
	// The fields of fx.Annotated.
	AnnotatedTargetField = "Target"
	AnnotatedNameField   = "Name"
	AnnotatedGroupField  = "Group"
)

const fxPath, digPath = "go.uber.org/fx", "go.uber.org/dig"

// containerRoles is keyed by import path, and by the name of a function or method.
var containerRoles = map[string]map[string]ContainerRole{
	fxPath: {
		"Provide": ProvidesValues, "Supply": SuppliesValues, "Decorate": DecoratesValues, "Replace": ReplacesValues,
		"Invoke": InvokesFunctions, "Populate": PopulatesVariables, "Options": GroupsOptions, "Module": GroupsOptions,
		"New": BuildsApplication, "Annotate": AnnotatesFunction, "As": SetsResultTypes, "From": SetsParamTypes,
		"ResultTags": SetsResultTags, "ParamTags": SetsParamTags,
	},
	digPath: {
		"Provide": ProvidesValues, "Decorate": DecoratesValues, "Invoke": InvokesFunctions,
		"As": SetsResultTypes, "Name": SetsResultName, "Group": SetsResultGroup,
	},
}

// LookupContainerRole returns the role of the function or method name of the package importPath, or zero.
func LookupContainerRole(importPath, name string) ContainerRole {
	return containerRoles[importPath][name]
}

// TakesTypes reports whether only the static types of the arguments matter, which are pointers to them.
func (r ContainerRole) TakesTypes() bool {
	return r == SetsResultTypes || r == SetsParamTypes || r == PopulatesVariables
}

// IsContainerStructMarker reports whether embedding the type name of the package importPath makes each field of a struct a separate parameter or result.
func IsContainerStructMarker(importPath, name string) bool {
	return containerRoles[importPath] != nil && (name == "In" || name == "Out")
}
