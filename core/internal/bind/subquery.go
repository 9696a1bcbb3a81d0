package bind

import (
	"slices"

	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// subquery plans a pipeline within an expression as the right side of a join with the rows so far,
// and returns the helper column that holds its value.
func (r *relation) subquery(e ast.Expr, in scope.Scope) (plan.Expr, error) {
	var join *plan.Lateral
	var err error
	switch e := e.(type) {
	case *ast.Subquery:
		join, err = scalarSubquery(r, e, in)
	case *ast.Exists:
		join, err = existsSubquery(r, e, in)
	case *ast.InSubquery:
		join, err = inSubquery(r, e, in)
	}
	if err != nil {
		return nil, err
	}
	if len(join.Params) > 0 {
		r.node = join
	} else {
		r.node = &join.Join
	}
	return join.Added()[0], nil
}

// lateral plans a pipeline that may read the fields of the scope around it.
func lateral(r *relation, kind plan.JoinKind, pipeline *ast.Pipeline, in scope.Scope) (*plan.Lateral, relation, error) {
	start := r.newPipeline()
	if len(in.Params) > 0 {
		return nil, start, advice.Mistake(pipeline, "a subquery cannot stand in a lambda").WithHint("give it a name with eval first")
	}
	start.Outer = &scope.Enclosing{Scope: in}
	sub, err := subsearch(pipeline, start)
	join := plan.Join{At: plan.At(pipeline.Span()), Kind: kind, Left: r.node, Right: sub.node}
	return &plan.Lateral{Join: join, Params: start.Outer.Read}, sub, err
}

// scalarSubquery is the value in the subquery's one row, or null if it has none.
func scalarSubquery(r *relation, e *ast.Subquery, in scope.Scope) (*plan.Lateral, error) {
	join, sub, err := lateral(r, plan.SingleJoin, e.Pipeline, in)
	if err != nil {
		return nil, err
	}
	fields := sub.Fields.Visible()
	if len(fields) == 0 || len(fields) > 1 && !isAggregated(sub.node, fields[0].Column) {
		return nil, advice.Mistake(e, "the subquery must give one field, not %d", len(fields)).WithHint("end it with fields NAME")
	}
	join.Right = &plan.Project{Unary: sub.over(), Items: plan.Keep(fields[0].Column)}
	return join, nil
}

// isAggregated reports whether a column is the only aggregation of a stats, whose keys then don't count.
func isAggregated(root plan.Node, column *plan.Column) bool {
	nodes, _ := plan.Walk(root)
	return slices.ContainsFunc(nodes, func(n plan.Node) bool {
		aggregate, ok := n.(*plan.Aggregate)
		return ok && len(aggregate.Measures) == 1 && aggregate.Measures[0].Column == column
	})
}

func existsSubquery(r *relation, e *ast.Exists, in scope.Scope) (*plan.Lateral, error) {
	join, _, err := lateral(r, plan.MarkJoin, e.Pipeline, in)
	if err != nil {
		return nil, err
	}
	if len(join.Params) > 0 {
		join.Right = r.watched(join.Right, subqueryCap, e.Pipeline, "the subquery")
	}
	join.Right = &plan.Limit{Unary: plan.Over(join.Right, join.Span()), Range: plan.Range{Count: 1}}
	join.Mark = &plan.Column{Name: "_exists_", T: types.Boolean}
	return join, nil
}

// inSubquery follows SQL: without a match, it is null if nulls on either side leave one possible.
func inSubquery(r *relation, e *ast.InSubquery, in scope.Scope) (_ *plan.Lateral, err error) {
	values := make([]plan.Expr, len(e.Values))
	for i, value := range e.Values {
		if values[i], err = r.exprs().Bind(value, in); err != nil {
			return nil, err
		}
		if plan.IsVolatile(values[i]) {
			return nil, advice.Mistake(value, "a random value cannot be tested against a subquery").WithHint("give it a name with eval first")
		}
	}
	join, sub, err := lateral(r, plan.MarkJoin, e.Pipeline, in)
	if err != nil {
		return nil, err
	}
	columns := sub.Fields.Visible().Columns()
	if len(columns) != len(values) {
		return nil, advice.Mistake(e, "the subquery must give as many fields as there are values before in: %d, not %d", len(values), len(columns))
	}
	var nullOnLeft, nullOnRight []plan.Expr
	for i, column := range columns {
		equal, err := in.Call("=", values[i], column)
		if err != nil {
			return nil, diag.Locate(err, e.Span())
		}
		operands := plan.Operands(equal) // as converted, which may have made them null
		join.In = append(join.In, equal)
		nullOnLeft = append(nullOnLeft, in.MustCall("isnull", operands[0]))
		nullOnRight = append(nullOnRight, in.MustCall("isnull", operands[1]))
	}
	join.Unknown = []plan.Expr{in.Chain("or", nullOnLeft), in.Chain("or", nullOnRight)}
	if len(values) > 1 {
		for i, someNull := range join.Unknown {
			join.Unknown[i] = in.MustCall("and", someNull, in.MustCall("isnull", in.Chain("and", join.In)))
		}
	}
	join.Right = r.watched(join.Right, subqueryCap, e.Pipeline, "the subquery")
	join.Mark = &plan.Column{Name: "_in_", T: types.Boolean}
	return join, nil
}
