package plots

import (
	"fmt"

	"github.com/phenowalk/phenowalk/pkg/analysis"
)

// Subnetwork draws the chains from a query, at the left, to a gene, at the right.
// A dashed edge is a similarity. Where the score is a sum over links, an edge's
// width shows the part that it carries.
func Subnetwork(s analysis.Subnetwork) *Figure {
	var nodes []Node
	position := map[string]int{}
	for i, row := range s.Nodes.Rows() {
		role := row.Text("role")
		n := Node{Label: row.Text("name"), Kind: Disease, Emphasis: role == "query" || role == "candidate", Column: row.Int("layer")}
		if row.Text("kind") == "gene" {
			n.Kind = Gene
		}
		nodes, position[row.Text("id")] = append(nodes, n), i
	}
	var edges []Edge
	for _, row := range s.Edges.Rows() {
		e := Edge{A: position[row.Text("source")], B: position[row.Text("target")], Weight: row.Float("contribution")}
		switch row.Text("interaction") {
		case "similarity":
			e.Dashed, e.Label = true, fmt.Sprintf("%.2f", row.Float("weight"))
		case "seed":
			e.Label = "seed"
		}
		edges = append(edges, e)
	}
	f := Network(s.Title, nodes, edges)
	if s.Synthetic {
		f.Note = "synthetic"
	}
	return f
}
