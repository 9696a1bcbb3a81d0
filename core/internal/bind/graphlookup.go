package bind

import (
	"slices"

	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

func init() { declare(command.GraphLookup, bindGraphLookup) }

// graphSourceCap is how many rows a cluster starts its searches from.
const graphSourceCap = 100

func bindGraphLookup(cmd *ast.GraphLookup, r relation) (relation, error) {
	leading := r.node == nil
	if leading {
		r.start(&plan.Values{At: plan.At(r.Span), Rows: vector.NewBatch(1)})
	}
	graph, err := r.table(cmd.Table)
	if err != nil {
		return r, err
	}
	if cmd.Filter != nil {
		if graph, err = bindWhere(&ast.Where{Condition: cmd.Filter}, graph); err != nil {
			return r, err
		}
	}
	t := &plan.Traverse{At: plan.At(r.Span), Right: graph.node, BothWays: cmd.Bidirectional, MaxDepth: r.options.Count("maxdepth")}
	if err := bindEdges(&r, t, graph, cmd); err != nil {
		return r, err
	}
	t.Left, t.Document = r.watched(r.node, graphSourceCap, cmd, "the input"), graph.Fields.Visible().Columns()
	var depth []*plan.Column
	if name, given := r.options.Given("depthfield"); given {
		t.Document = slices.DeleteFunc(t.Document, func(c *plan.Column) bool { return c.Name == name.Text })
		t.WithDepth, depth = true, []*plan.Column{{Name: name.Text, T: types.Int}}
	}
	t.Found = arrayOfRows(cmd.As.Name, slices.Concat(t.Document, depth))
	if leading || !r.options.Flag("batchmode") {
		r.node, r.Fields = t, r.Fields.With(t.Found)
		r.dropHelpers()
		return r, nil
	}
	t.Source = r.Fields.Visible().Columns()
	t.Sources = arrayOfRows(r.label(ast.Named{Expr: cmd.Start[0]}), t.Source)
	if t.Sources.Name == t.Found.Name {
		return r, advice.Mistake(cmd.As, "with batchMode, the field %q holds the rows that the search starts from", cmd.As.Name).WithHint("choose another name")
	}
	r.start(t)
	return r, nil
}

func arrayOfRows(name string, members []*plan.Column) *plan.Column {
	fields := make([]types.Field, len(members))
	for i, member := range members {
		fields[i] = types.Field{Name: member.Name, Type: member.T}
	}
	return &plan.Column{Name: name, T: types.ArrayOf(&types.Type{Kind: types.StructKind, Fields: fields, Row: true})}
}

// bindEdges converts both ends of an edge and the starts to the type in which they are compared.
func bindEdges(r *relation, t *plan.Traverse, graph relation, cmd *ast.GraphLookup) error {
	values, err := graph.fieldList([]*ast.Field{cmd.From, cmd.To})
	if err != nil {
		return err
	}
	for _, start := range cmd.Start {
		value, err := r.expr(start)
		if err != nil {
			return err
		}
		values = append(values, value)
	}
	common := types.Null
	for _, value := range values {
		own := value.Type()
		if own.Kind == types.ArrayKind {
			own = own.Elem
		}
		wider, ok := types.Comparable(common, own)
		if !ok || own.IsNested() {
			return diag.Errorf(diag.TypeMismatch, "%s is of type %s, which the edge cannot follow", value, own).
				WithHint("start and both ends of the edge must hold plain values of one kind")
		}
		common = wider
	}
	for i, value := range values {
		to := common
		if value.Type().Kind == types.ArrayKind {
			to = types.ArrayOf(common)
		}
		if values[i], err = r.Convert(value, to); err != nil {
			return err
		}
	}
	t.From, t.To, t.Starts = values[0], values[1], values[2:]
	return nil
}
