package source

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// references maps SSA entities to references, and the index of each reference back.
type references struct {
	sites     map[ssa.Instruction]*ref.Site
	loopSites map[*ssautil.Loop]*ref.Site
	// instructions holds, for a loop, the instruction by which its statement is found.
	instructions []ssa.Instruction

	variableRefs map[*types.Var]*ref.Var
	variables    []*types.Var
}

func newReferences() references {
	return references{
		sites:        map[ssa.Instruction]*ref.Site{},
		loopSites:    map[*ssautil.Loop]*ref.Site{},
		variableRefs: map[*types.Var]*ref.Var{},
	}
}

// GetSite returns the reference to instr, or nil for nil.
func (p *Package) GetSite(instr ssa.Instruction) *ref.Site {
	if instr == nil {
		return nil
	}
	site := p.sites[instr]
	if site == nil {
		site = p.newSite(instr, instr.Block())
		p.sites[instr] = site
	}
	return site
}

// GetLoopSite returns the reference to loop. Its position is that of the loop statement around anchor, which may be nil.
func (p *Package) GetLoopSite(loop *ssautil.Loop, anchor ssa.Instruction) *ref.Site {
	site := p.loopSites[loop]
	if site == nil {
		site = p.newSite(anchor, loop.Header)
		site.LoopBlocks = term.Map(loop.Blocks, func(block *ssa.BasicBlock) int { return block.Index })
		p.loopSites[loop] = site
	}
	return site
}

func (p *Package) newSite(instr ssa.Instruction, block *ssa.BasicBlock) *ref.Site {
	p.instructions = append(p.instructions, instr)
	return &ref.Site{Index: len(p.instructions) - 1, Func: p.functions[block.Parent()].Ref, Block: block.Index}
}

// GetInstruction returns the instruction that site refers to. It returns nil for nil and for a loop.
func (p *Package) GetInstruction(site *ref.Site) ssa.Instruction {
	if site == nil || site.IsLoop() {
		return nil
	}
	return p.instructions[site.Index]
}

// GetVarRef returns the reference to a field or package-level variable, or nil for nil.
func (p *Package) GetVarRef(variable *types.Var) *ref.Var {
	if variable == nil {
		return nil
	}
	reference := p.variableRefs[variable]
	if reference == nil {
		reference = &ref.Var{
			Index: len(p.variables), ID: typesutil.GetPackagePath(variable) + "." + variable.Name(), Package: typesutil.GetPackagePath(variable),
			IsExported: variable.Exported(), IsInterface: types.IsInterface(variable.Type()),
		}
		p.variables, p.variableRefs[variable] = append(p.variables, variable), reference
	}
	return reference
}

// GetVariable returns the variable that reference refers to, or nil for nil.
func (p *Package) GetVariable(reference *ref.Var) *types.Var {
	if reference == nil {
		return nil
	}
	return p.variables[reference.Index]
}

// IsLocalVar reports whether the package under analysis declares the variable. It accepts nil.
func (p *Package) IsLocalVar(reference *ref.Var) bool {
	return reference != nil && reference.Package == p.Pass.Pkg.Path()
}
