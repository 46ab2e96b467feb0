package service

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/link"
	"github.com/reslint/reslint/internal/analysis/ref"
)

func (m *merger) mergeCalls() {
	calls := map[location]*callpath.Call{}
	for _, pkg := range m.packages {
		for _, call := range pkg.Calls {
			calls[locate(call.Range)] = call
		}
	}
	localPaths, merged := map[*callpath.Call][]*callpath.Path{}, map[*callpath.Call]*callpath.Call{}
	isInLongRunning := map[*callpath.Call]bool{}
	for _, binary := range m.Binaries {
		for _, linked := range binary.Calls {
			call := calls[locate(linked.Range)]
			if call == nil && linked.EntersLowLevelClient {
				call = new(*linked.Call)
				call.Paths, calls[locate(call.Range)] = nil, call
				m.getPackage(call.Range).Calls = append(m.getPackage(call.Range).Calls, call)
			}
			if call == nil {
				continue
			}
			if _, isReplaced := localPaths[call]; !isReplaced {
				localPaths[call], call.Paths = call.Paths, nil
			}
			for _, path := range linked.Paths {
				call.AddPath(path)
			}
			merged[linked.Call], isInLongRunning[call] = call, isInLongRunning[call] || binary.IsLongRunning
		}
	}
	for call, paths := range localPaths {
		isOnlyExempt := !slices.ContainsFunc(call.Paths, func(path *callpath.Path) bool { return !path.IsExempt })
		for _, path := range paths {
			if m.mayRunUnlinked(path.Entry, isOnlyExempt && isInLongRunning[call]) {
				call.AddPath(path)
			}
		}
	}
	m.dropInProcessCalls(localPaths)
	for _, binary := range m.Binaries {
		for _, entry := range binary.EntryPoints {
			for _, entryCall := range entry.Calls {
				entryCall.Call = cmp.Or(merged[entryCall.Call], entryCall.Call)
			}
		}
	}
}

// mayRunUnlinked reports whether a binary may enter a package at entry in a way that the linker did not follow.
// Where a server reaches a call only at start-up, an entry that never ran is taken for such a way rather than for dead code.
func (m *merger) mayRunUnlinked(entry *ref.Func, isStartupOnly bool) bool {
	return m.usages[entry.ID]&link.Possibly != 0 || !m.hasRun(entry) && (entry.IsHandler || isStartupOnly)
}

func (m *merger) hasRun(fn *ref.Func) bool {
	return m.usages[fn.ID]&(link.InOneShot|link.InLongRunning) != 0
}

// dropInProcessCalls removes the calls of a client's interface that no binary lets leave the process.
func (m *merger) dropInProcessCalls(isOutbound map[*callpath.Call][]*callpath.Path) {
	for _, binary := range m.Binaries {
		for _, inProcess := range binary.InProcessCalls {
			pkg := m.getPackage(inProcess)
			pkg.Calls = slices.DeleteFunc(pkg.Calls, func(call *callpath.Call) bool {
				_, isLinked := isOutbound[call]
				return !isLinked && call.Pos == inProcess.Pos
			})
		}
	}
}
