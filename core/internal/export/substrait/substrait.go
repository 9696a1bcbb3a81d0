// Package substrait writes a plan whose order is explicit as a Substrait plan that DataFusion can run.
package substrait

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/substrait-io/substrait-protobuf/go/substraitpb"
	"github.com/substrait-io/substrait-protobuf/go/substraitpb/extensions"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"ppl-playground/core/internal/export/term"
	"ppl-playground/core/internal/plan"
)

// mostRelations bounds a plan. DataFusion reads no references, so a node is written out for each of its consumers.
const mostRelations = 2000

// Write returns the plan as a protocol buffer, and an outline of it.
func Write(p *plan.Plan, ppl string) (encoded []byte, outline string, err error) {
	w := &writer{Lowering: &term.Lowering{Target: term.Substrait, Query: ppl}, written: map[plan.Node]*relation{}}
	tables := w.Tables(p.Root)
	nodes, _ := plan.Walk(p.Root)
	for _, n := range slices.Backward(nodes) {
		if !n.Span().IsZero() {
			w.At = n.Span()
		}
		if w.written[n] = w.node(n); w.written[n].size > mostRelations {
			w.Refuse(w.At, fmt.Sprintf("a plan of more than %d relations", mostRelations), "each summary row doubles all before it; export SQL, which names shared steps")
		}
		if w.Err != nil {
			return nil, "", w.Err
		}
	}
	root := w.arrange(w.written[p.Root], p.Fields)
	var names []string
	for _, field := range p.Fields {
		names = appendNames(names, field.Name, field.T)
	}
	// A consumer may ignore an optimization. This one is for the run script.
	hint, err := anypb.New(wrapperspb.String(tables))
	if err != nil {
		return nil, "", err
	}
	encoded, err = proto.Marshal(&pb.Plan{
		Version:            &pb.Version{MinorNumber: 85, Producer: "ppl-playground"},
		ExtensionUrns:      w.urns,
		Extensions:         w.functions,
		Relations:          []*pb.PlanRel{{RelType: &pb.PlanRel_Root{Root: &pb.RelRoot{Input: root.rel, Names: names}}}},
		AdvancedExtensions: &extensions.AdvancedExtension{Optimization: []*anypb.Any{hint}},
	})
	var text strings.Builder
	root.outline(&text, "")
	return encoded, text.String(), err
}

type writer struct {
	*term.Lowering
	written   map[plan.Node]*relation
	windows   int64 // written so far
	urns      []*extensions.SimpleExtensionURN
	functions []*extensions.SimpleExtensionDeclaration
}

// relation is a finished Rel. Substrait knows columns only by position.
type relation struct {
	rel       *pb.Rel
	names     []string // by position, as far as it takes to tell which DataFusion would find equal
	positions map[*plan.Column]int

	label  string
	inputs []*relation
	size   int // of the tree, in relations
}

// over describes a Rel that has the columns of its first input.
func over(rel *pb.Rel, label string, inputs ...*relation) *relation {
	r := &relation{rel: rel, label: label, inputs: inputs, size: 1}
	for _, input := range slices.Backward(inputs) {
		r.names, r.positions, r.size = input.names, input.positions, r.size+input.size
	}
	return r
}

func (r *relation) giving(columns []*plan.Column, names []string) *relation {
	r.names, r.positions = names, positionsOf(columns)
	return r
}

func (r *relation) outline(text *strings.Builder, indent string) {
	text.WriteString(indent + r.label + "\n")
	for _, input := range r.inputs {
		input.outline(text, indent+"  ")
	}
}

// namesOf returns the names that terms over a relation give their columns.
func (w *writer) namesOf(terms []*term.Term, in *relation) []string {
	p := term.Printer{Lowering: w.Lowering, Column: func(column *plan.Column) string { return in.names[in.positions[column]] }}
	names := make([]string, len(terms))
	for i, t := range terms {
		names[i] = p.Print(t)
	}
	return names
}

// printer writes terms for the outline.
func (w *writer) printer() term.Printer {
	return term.Printer{Lowering: w.Lowering, Column: (*plan.Column).String}
}

func positionsOf(columns []*plan.Column) map[*plan.Column]int {
	positions := make(map[*plan.Column]int, len(columns))
	for i, column := range columns {
		positions[column] = i
	}
	return positions
}
