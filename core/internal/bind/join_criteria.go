package bind

import (
	"slices"
	"strconv"

	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/bind/typed"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

// joinOnCriteria keeps the fields of both sides.
func joinOnCriteria(r *relation, join *plan.Join, right *relation, on ast.Expr) error {
	left, unprefixed := new(*r), new(*right)
	right.Span = r.Span
	prefixNamesIn(right, left.Fields)
	join.Left, join.Right = left.node, right.node
	r.node, r.Fields = join, slices.Concat(left.Fields, right.Fields)
	for _, criterion := range ast.Conjuncts(on) {
		var condition plan.Expr
		var err error
		if f, bare := criterion.(*ast.Field); bare && left.Lookup(f.Name) != nil && unprefixed.Lookup(f.Name) != nil {
			condition, err = equate(r, f, right, &ast.Field{At: f.At, Name: prefixOf(right, f.Name) + f.Name})
		} else {
			condition, err = r.condition(criterion)
		}
		if err != nil {
			return err
		}
		if !plan.Same(condition, typed.Constant(true)) {
			join.Conditions = append(join.Conditions, condition)
		}
	}
	return moveSubqueries(r, join, on)
}

// prefixNamesIn puts the relation's alias, or else its table's name, before each name that is taken.
func prefixNamesIn(r *relation, taken scope.Fields) {
	if !slices.ContainsFunc(r.Fields, func(f scope.Field) bool { return taken.HasName(f.Name) }) {
		return
	}
	alias := "right"
	if i := slices.IndexFunc(r.Fields, func(f scope.Field) bool { return len(f.Qualifiers) > 0 }); i >= 0 {
		alias = r.Fields[i].Qualifiers[len(r.Fields[i].Qualifiers)-1]
	}
	prefix, all := alias+".", slices.Concat(taken, r.Fields)
	clashes := func(f scope.Field) bool { return taken.HasName(f.Name) && all.HasName(prefix+f.Name) }
	for n := 0; slices.ContainsFunc(r.Fields, clashes); n++ {
		prefix = alias + strconv.Itoa(n) + "."
	}
	fields := slices.Clone(r.Fields)
	var renamed plan.Items
	for i, f := range fields {
		if taken.HasName(f.Name) {
			item := plan.Define(prefix+f.Name, f.Column)
			fields[i].Column, fields[i].Prefix, renamed = item.Column, prefix, append(renamed, item)
		}
	}
	r.show(fields, renamed...)
}

// prefixOf returns what prefixNamesIn put before a name, if anything.
func prefixOf(r *relation, name string) string {
	for _, f := range r.Fields {
		if f.Prefix != "" && r.Among(scope.Fields{f}, f.Prefix+name) != nil {
			return f.Prefix
		}
	}
	return ""
}

// moveSubqueries takes the joins that subqueries in the criteria have put above a join, and puts
// each below it, on the side that it reads.
func moveSubqueries(r *relation, join *plan.Join, on ast.Expr) error {
	var subqueries []plan.Node
	for n := r.node; n != join; n = n.Inputs()[0] {
		subqueries = append(subqueries, n)
	}
	for _, n := range slices.Backward(subqueries) {
		side, uses := &join.Left, plan.Exprs(n.Uses())
		if slices.ContainsFunc(uses, plan.Reads(join.Right)) {
			side = &join.Right
			if slices.ContainsFunc(uses, plan.Reads(join.Left)) {
				return advice.Mistake(on, "a subquery in a join's criteria can read only one of the two sides").WithHint("test it with where after the join")
			}
		}
		*side = n.WithInputs(append([]plan.Node{*side}, n.Inputs()[1:]...)...)
	}
	return nil
}
