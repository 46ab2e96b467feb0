package infer

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/infer/resolve"
)

// extraDepth is the number of call levels that are searched beyond the nearest network operation, to find
// other HTTP methods and gRPC services.
const extraDepth = 1

// maxOperationDepth is the call depth beyond which a send is probably incidental, as when a parser fetches a
// reference. Such a call is reported as Other, so that it is listed but proves no finding.
const maxOperationDepth = 14

// vertex is a node that one search has reached.
type vertex struct {
	summary *summary
	// file declares the function, and is nil for a dynamic call.
	file  *resolve.File
	depth int
	// callers[0] precedes this vertex on a shortest path, and loop is the retry loop around that call.
	callers []*vertex
	callees []*vertex
	loop    *retryLoop
	// sends is set if an operation of the result's protocol is reachable.
	sends bool
}

// operationSite is a network operation in the code of a vertex.
type operationSite struct {
	edge
	vertex *vertex
}

// searchCallGraph returns the Result for a call of target, without its Module.
//
// The nearest operation decides the protocol, because a client may also fetch credentials over another protocol,
// and a server may register itself with a directory.
func searchCallGraph(lib *library, target resolve.Reference) Result {
	searched, root := lib.getScope(), &vertex{summary: new(summary)}
	collect := &collector{summary: root.summary, engine: searched.engine, file: target.Type.File}
	collect.visitReference(nil, target)
	if target.Kind == resolve.FunctionReference && returnsIterator(target) {
		collect.addCall(node{kind: resultNode, declaration: target.Declaration})
	}
	sites, hasQueuedWrite := findNearestOperations(lib, root)
	if len(sites) == 0 {
		if hasQueuedWrite {
			return Result{Protocol: Other}
		}
		return Result{}
	}

	nearest := sites[0]
	for _, site := range sites {
		// An HTTP client may dial before it sends, and a server may send before it listens.
		if site.operation > nearest.operation || site.operation == nearest.operation && site.loop != nil {
			nearest = site
		}
	}
	for _, site := range sites {
		if site.operation == nearest.operation {
			site.vertex.markSending()
		}
	}
	if nearest.operation.isSend() && (nearest.vertex.depth > maxOperationDepth || usesOwnConnection(lib, nearest.library.module, root.summary)) {
		return Result{Protocol: Other}
	}
	switch nearest.operation {
	case httpSend:
		method := root.findUniqueConstant(func(s *summary) []string { return s.methods })
		return Result{Protocol: HTTP, Method: method, Retry: searched.describeRetry(nearest.findLoop()), MayHaveBreaker: nearest.mayHaveBreaker()}
	case grpcSend:
		service := root.findUniqueConstant(func(s *summary) []string { return s.services })
		return Result{Protocol: GRPC, Service: service, Retry: searched.describeRetry(nearest.findLoop()), MayHaveBreaker: nearest.mayHaveBreaker()}
	case openConnection, connectionIO:
		return Result{Protocol: Other}
	default:
		return Result{}
	}
}

// findNearestOperations returns the operations within extraDepth of the nearest one, ordered by depth. A
// queuedWrite is weak evidence, so it does not end the search and is reported apart.
func findNearestOperations(lib *library, root *vertex) (sites []operationSite, hasQueuedWrite bool) {
	vertices := map[node]*vertex{}
	for queue := []*vertex{root}; len(queue) > 0; queue = queue[1:] {
		caller := queue[0]
		for _, call := range caller.summary.edges {
			switch {
			case call.operation == queuedWrite:
				hasQueuedWrite = hasQueuedWrite || call.library.publisher == lib.publisher
			case call.operation != noOperation:
				sites = append(sites, operationSite{call, caller})
			case vertices[call.callee] != nil:
				caller.addCallee(vertices[call.callee])
			case len(sites) == 0 || caller.depth < sites[0].vertex.depth+extraDepth:
				callee := &vertex{summary: lib.getScope().getSummary(call.callee), depth: caller.depth + 1, loop: call.loop}
				if call.callee.kind == bodyNode {
					callee.file = call.callee.declaration.File
				}
				vertices[call.callee] = callee
				caller.addCallee(callee)
				queue = append(queue, callee)
			}
		}
	}
	return sites, hasQueuedWrite
}

// usesOwnConnection reports whether the calls in root reach a read or write of a connection without leaving the
// module of lib and sender, the module that contains the send. The library then implements a protocol itself, and
// uses HTTP for authentication or as an option.
func usesOwnConnection(lib *library, sender *module, root *summary) bool {
	if slices.Contains(multiProtocolPublishers, GetPublisher(lib.module.path)) {
		return true
	}
	isInLibrary := func(callee node) bool {
		owner := lib.getScope().engine.getLibrary(callee.getFile()).module
		return owner == lib.module || owner == sender
	}
	if !slices.ContainsFunc(sender.directNetImporters, func(importer *resolve.Package) bool { return mentionsNetSymbol(importer, "net.Conn") }) {
		return false
	}
	visited := map[node]bool{}
	for queue := []*summary{root}; len(queue) > 0; queue = queue[1:] {
		for _, call := range queue[0].edges {
			if call.operation == connectionIO {
				return true
			}
			if call.operation == noOperation && !visited[call.callee] && isInLibrary(call.callee) {
				visited[call.callee] = true
				queue = append(queue, lib.getScope().getSummary(call.callee))
			}
		}
	}
	return false
}

func (v *vertex) addCallee(callee *vertex) {
	v.callees, callee.callers = append(v.callees, callee), append(callee.callers, v)
}

func (v *vertex) markSending() {
	if !v.sends {
		v.sends = true
		for _, caller := range v.callers {
			caller.markSending()
		}
	}
}

// findUniqueConstant returns the constant that the outermost function with any names on each sending path from
// v, or "" if the paths disagree or one has none.
func (v *vertex) findUniqueConstant(listConstants func(*summary) []string) string {
	var constants []string
	visited := map[*vertex]bool{}
	for queue := []*vertex{v}; len(queue) > 0; queue = queue[1:] {
		current := queue[0]
		if !current.sends || visited[current] {
			continue
		}
		visited[current] = true
		own := listConstants(current.summary)
		switch {
		case len(own) > 0:
			constants = append(constants, own...)
		case slices.ContainsFunc(current.summary.edges, func(call edge) bool { return call.operation.isSend() }):
			return ""
		default:
			queue = append(queue, current.callees...)
		}
	}
	if constants = slices.Compact(constants); len(constants) == 1 {
		return constants[0]
	}
	return ""
}

// mayHaveBreaker reports whether a function on the shortest path to the operation is in a file that imports a breaker.
func (s operationSite) mayHaveBreaker() bool {
	for current := s.vertex; current.depth > 0; current = current.callers[0] {
		if current.file != nil && importsBreaker(current.file) {
			return true
		}
	}
	return false
}

// findLoop returns the innermost retry loop on the shortest path to the operation, or nil.
func (s operationSite) findLoop() *retryLoop {
	loop := s.loop
	for current := s.vertex; loop == nil && current.depth > 0; current = current.callers[0] {
		loop = current.loop
	}
	return loop
}
