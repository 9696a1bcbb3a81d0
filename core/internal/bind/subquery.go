package bind

import (
	"slices"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// enclosure is a query around a subquery, and those of its columns that the subquery reads.
type enclosure struct {
	*relation
	params plan.Items
}

// outerField returns a field of an enclosing query, or nil if none has it or the relation itself does.
func (r *relation) outerField(name string) plan.Expr {
	if len(r.enclosing) == 0 || r.lookup(name) != nil {
		return nil
	}
	for _, outer := range slices.Backward(r.enclosing) {
		if value := outer.lookup(name); value != nil {
			return plan.Replace(value, outer.param)
		}
	}
	return nil
}

// isCorrelated reports whether the subquery being bound has read a field of an enclosing query.
func (b *binder) isCorrelated() bool {
	return len(b.enclosing) > 0 && len(b.enclosing[len(b.enclosing)-1].params) > 0
}

// param returns what stands for a column within the subquery.
func (e *enclosure) param(part plan.Expr) plan.Expr {
	column, ok := part.(*plan.Column)
	if !ok {
		return nil
	}
	i := slices.IndexFunc(e.params, func(item plan.Item) bool { return item.Expr == part })
	if i < 0 {
		i, e.params = len(e.params), append(e.params, plan.Item{Column: &plan.Column{Name: column.Name, T: column.T, Outer: true}, Expr: column})
	}
	return e.params[i].Column
}

// subquery plans a pipeline within an expression, as the right side of a join with the rows so far.
func (r *relation) subquery(kind plan.JoinKind, pipeline *ast.Pipeline) (*plan.Lateral, *relation, error) {
	if len(r.scope.params) > 0 {
		return nil, nil, mistake(pipeline, "a subquery cannot stand in a lambda").WithHint("give it a name with eval first")
	}
	outer := &enclosure{relation: r}
	r.enclosing = append(r.enclosing, outer)
	sub, err := r.subsearch(pipeline)
	if r.enclosing = r.enclosing[:len(r.enclosing)-1]; err != nil {
		return nil, nil, err
	}
	join := plan.Join{At: plan.At(pipeline.Span()), Kind: kind, Left: r.node, Right: sub.node}
	return &plan.Lateral{Join: join, Params: outer.params}, sub, nil
}

// attach gives the rows so far the helper column that holds a subquery's value.
func (r *relation) attach(join *plan.Lateral) *plan.Column {
	if r.node = join; len(join.Params) == 0 {
		r.node = &join.Join
	}
	return join.Added()[0]
}

// scalarSubquery is the value in the subquery's one row, or null if it has none.
func (r *relation) scalarSubquery(e *ast.Subquery) (plan.Expr, error) {
	join, sub, err := r.subquery(plan.SingleJoin, e.Pipeline)
	if err != nil {
		return nil, err
	}
	fields := sub.visible()
	if len(fields) == 0 || len(fields) > 1 && !isAggregated(sub.node, fields[0].Column) {
		return nil, mistake(e, "the subquery must give one field, not %d", len(fields)).WithHint("end it with fields NAME")
	}
	join.Right = &plan.Project{Unary: sub.over(), Items: plan.Keep(fields[0].Column)}
	return r.attach(join), nil
}

// isAggregated reports whether a column is the only aggregation of a stats, whose keys then don't count.
func isAggregated(root plan.Node, column *plan.Column) bool {
	nodes, _ := plan.Walk(root)
	return slices.ContainsFunc(nodes, func(n plan.Node) bool {
		aggregate, ok := n.(*plan.Aggregate)
		return ok && len(aggregate.Measures) == 1 && aggregate.Measures[0].Column == column
	})
}

func (r *relation) existsSubquery(e *ast.Exists) (plan.Expr, error) {
	join, _, err := r.subquery(plan.MarkJoin, e.Pipeline)
	if err != nil {
		return nil, err
	}
	if len(join.Params) > 0 {
		join.Right = watched(join.Right, subqueryCap, e.Pipeline, "the subquery")
	}
	join.Right = &plan.Limit{Unary: plan.Over(join.Right, join.Span()), Range: plan.Range{Count: 1}}
	join.Mark = &plan.Column{Name: "_exists_", T: types.Boolean}
	return r.attach(join), nil
}

// inSubquery follows SQL: without a match, it is null if nulls on either side leave one possible.
func (r *relation) inSubquery(e *ast.InSubquery) (_ plan.Expr, err error) {
	values := make([]plan.Expr, len(e.Values))
	for i, value := range e.Values {
		if values[i], err = r.expr(value); err != nil {
			return nil, err
		}
		if plan.IsVolatile(values[i]) {
			return nil, mistake(value, "a random value cannot be tested against a subquery").WithHint("give it a name with eval first")
		}
	}
	join, sub, err := r.subquery(plan.MarkJoin, e.Pipeline)
	if err != nil {
		return nil, err
	}
	columns := columnsOf(sub.visible())
	if len(columns) != len(values) {
		return nil, mistake(e, "the subquery must give as many fields as there are values before in: %d, not %d", len(values), len(columns))
	}
	var nullOnLeft, nullOnRight []plan.Expr
	for i, column := range columns {
		equal, err := r.call("=", values[i], column)
		if err != nil {
			return nil, diag.Locate(err, e.Span())
		}
		operands := plan.Operands(equal) // as converted, which may have made them null
		join.In = append(join.In, equal)
		nullOnLeft, nullOnRight = append(nullOnLeft, r.must("isnull", operands[0])), append(nullOnRight, r.must("isnull", operands[1]))
	}
	join.Unknown = []plan.Expr{r.all("or", nullOnLeft), r.all("or", nullOnRight)}
	if len(values) > 1 {
		for i, someNull := range join.Unknown {
			join.Unknown[i] = r.must("and", someNull, r.must("isnull", r.all("and", join.In)))
		}
	}
	join.Right, join.Mark = watched(join.Right, subqueryCap, e.Pipeline, "the subquery"), &plan.Column{Name: "_in_", T: types.Boolean}
	return r.attach(join), nil
}
