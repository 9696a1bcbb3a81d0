package bind

import (
	"slices"
	"strconv"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

// joinOnCriteria keeps the fields of both sides.
func (r *relation) joinOnCriteria(join *plan.Join, right *relation, on ast.Expr) error {
	left, unprefixed := new(*r), new(*right)
	right.span = r.span
	right.prefixNamesIn(left.fields)
	join.Left, join.Right = left.node, right.node
	r.node, r.fields = join, slices.Concat(left.fields, right.fields)
	for _, criterion := range conjuncts(on) {
		var condition plan.Expr
		var err error
		if f, bare := criterion.(*ast.Field); bare && left.lookup(f.Name) != nil && unprefixed.lookup(f.Name) != nil {
			condition, err = r.equate(f, right, &ast.Field{At: f.At, Name: right.prefixOf(f.Name) + f.Name})
		} else {
			condition, err = r.condition(criterion)
		}
		if err != nil {
			return err
		}
		if !plan.Same(condition, constant(true)) {
			join.Conditions = append(join.Conditions, condition)
		}
	}
	return r.moveSubqueries(join, on)
}

func conjuncts(e ast.Expr) []ast.Expr {
	if call, ok := e.(*ast.Call); ok && call.Name.Text == "and" {
		return append(conjuncts(call.Args[0]), conjuncts(call.Args[1])...)
	} else if e == nil {
		return nil
	}
	return []ast.Expr{e}
}

// prefixNamesIn puts the relation's alias, or else its table's name, before each name that is taken.
func (r *relation) prefixNamesIn(taken []field) {
	alias := "right"
	if i := slices.IndexFunc(r.fields, func(f field) bool { return len(f.qualifiers) > 0 }); i >= 0 {
		alias = r.fields[i].qualifiers[len(r.fields[i].qualifiers)-1]
	}
	prefix, all := alias+".", slices.Concat(taken, r.fields)
	clashes := func(f field) bool { return hasName(taken, f.Name) && hasName(all, prefix+f.Name) }
	for n := 0; slices.ContainsFunc(r.fields, clashes); n++ {
		prefix = alias + strconv.Itoa(n) + "."
	}
	fields := slices.Clone(r.fields)
	var renamed plan.Items
	for i, f := range fields {
		if hasName(taken, f.Name) {
			item := plan.Define(prefix+f.Name, f.Column)
			fields[i].Column, fields[i].prefix, renamed = item.Column, prefix, append(renamed, item)
		}
	}
	if len(renamed) > 0 {
		r.show(fields, renamed...)
	}
}

// prefixOf returns what prefixNamesIn put before a name, if anything.
func (r *relation) prefixOf(name string) string {
	for _, f := range r.fields {
		if f.prefix != "" && r.among([]field{f}, f.prefix+name) != nil {
			return f.prefix
		}
	}
	return ""
}

// moveSubqueries takes the joins that subqueries in the criteria have put above a join, and puts
// each below it, on the side that it reads.
func (r *relation) moveSubqueries(join *plan.Join, on ast.Expr) error {
	var subqueries []plan.Node
	for n := r.node; n != join; n = n.Inputs()[0] {
		subqueries = append(subqueries, n)
	}
	for _, n := range slices.Backward(subqueries) {
		side, uses := &join.Left, plan.Exprs(n.Uses())
		if slices.ContainsFunc(uses, plan.Reads(join.Right)) {
			if side = &join.Right; slices.ContainsFunc(uses, plan.Reads(join.Left)) {
				return mistake(on, "a subquery in a join's criteria can read only one of the two sides").WithHint("test it with where after the join")
			}
		}
		*side = n.WithInputs(append([]plan.Node{*side}, n.Inputs()[1:]...)...)
	}
	return nil
}
