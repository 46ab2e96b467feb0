package mapview

import (
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
)

// The diagram's dimensions, in SVG units. Labels are set in a monospace font, so their length can be counted.
const (
	diagramWidth = 420
	rowHeight    = 38
	nodeHeight   = 30
	packageWidth = 170
	systemWidth  = 178
	packageChars = 23
	systemChars  = 16
)

// diagram joins the calling packages, on the left, to the systems, on the right.
type diagram struct {
	Width, Height int
	Nodes         []*node
	Edges         []*edge
}

// node is a package or a system.
type node struct {
	// Side is "package" or "system"; with Key, it says which calls the node stands for.
	Side, Key           string
	Label, Title        string
	X, Y, Width, Height int
	Total               callCounts
}

// edge is the calls from one package to one system.
type edge struct {
	From, To *node
	Total    callCounts
}

// layOutDiagram gives each system a band of rows, and each package a row in the band of the first system
// that it calls. Most packages call one system, so most edges are short and none of those cross.
func layOutDiagram(v *view) diagram {
	d := diagram{Width: diagramWidth}
	packages := map[string]*node{}
	for i, system := range v.Systems {
		top := d.Height
		to := &node{
			Side: "system", Key: fmt.Sprint(i), Label: truncateEnd(system.Name, systemChars), Title: system.Name,
			X: diagramWidth - systemWidth, Width: systemWidth, Height: nodeHeight, Total: system.Total,
		}
		edges := map[*node]*edge{}
		for _, call := range system.Calls {
			from := packages[call.Package]
			if from == nil {
				from = &node{
					Side: "package", Key: call.Package, Title: call.Package,
					Y: d.Height, Width: packageWidth, Height: nodeHeight,
				}
				packages[call.Package], d.Nodes, d.Height = from, append(d.Nodes, from), d.Height+rowHeight
			}
			if edges[from] == nil {
				edges[from] = &edge{From: from, To: to}
				d.Edges = append(d.Edges, edges[from])
			}
			from.Total.add(call)
			edges[from].Total.add(call)
		}
		to.Y, d.Height = top, max(d.Height, top+rowHeight)
		d.Nodes = append(d.Nodes, to)
	}
	labelPackages(packages)
	return d
}

// Path is the edge's curve.
func (e *edge) Path() string {
	x1, y1, x2, y2 := e.From.X+e.From.Width, e.From.Y+nodeHeight/2, e.To.X, e.To.Y+nodeHeight/2
	middle := (x1 + x2) / 2
	return fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x1, y1, middle, y1, middle, y2, x2, y2)
}

// Thickness grows slowly with the number of calls.
func (e *edge) Thickness() string {
	return fmt.Sprintf("%.1f", min(1.5+math.Log2(float64(e.Total.Calls))/2, 5))
}

// labelPackages omits the common prefix of the paths. Paths with equal labels show their first distinct element instead.
func labelPackages(packages map[string]*node) {
	shared := findCommonPath(slices.Collect(maps.Keys(packages)))
	pathsByLabel := map[string][]string{}
	for importPath := range packages {
		label := formatPackageLabel(importPath, shared)
		pathsByLabel[label] = append(pathsByLabel[label], importPath)
	}
	for label, paths := range pathsByLabel {
		sharedPrefix := findCommonPath(paths) + "/"
		for _, importPath := range paths {
			if len(paths) > 1 {
				branch, _, _ := strings.Cut(strings.TrimPrefix(importPath, sharedPrefix), "/")
				label = truncateEnd(branch+"/…/"+path.Base(importPath), packageChars)
			}
			packages[importPath].Label = label
		}
	}
}

// formatPackageLabel truncates the start of a long path, because its end is more specific.
func formatPackageLabel(importPath, root string) string {
	label := strings.TrimPrefix(importPath, root+"/")
	if importPath == root {
		label = path.Base(root)
	}
	runes := []rune(label)
	if len(runes) <= packageChars {
		return label
	}
	label = string(runes[len(runes)-packageChars+1:])
	return "…" + label[max(strings.IndexByte(label, '/'), 0):]
}

func truncateEnd(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}
