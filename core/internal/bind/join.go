package bind

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare("join", bindJoin, takes{
		"type":      oneOf("inner", "left", "outer", "right", "full", "cross", "semi", "anti"),
		"overwrite": boolean, "max": natural, "left": text, "right": text,
	})
}

// joinType returns the type as written before `join` or in type=.
func joinType(cmd *ast.Join) string {
	for _, option := range cmd.Options {
		if strings.EqualFold(option.Name.Text, "type") {
			return strings.ToLower(option.Value.Text)
		}
	}
	if cmd.Kind != nil {
		return strings.ToLower(cmd.Kind.Text)
	}
	return "inner"
}

func joinKind(written string) plan.JoinKind {
	switch written {
	case "cross":
		return plan.InnerJoin
	case "outer":
		return plan.LeftJoin
	default:
		return plan.JoinKind(written)
	}
}

func bindJoin(r *relation, cmd *ast.Join) error {
	kind := joinKind(joinType(cmd))
	if cmd.Kind != nil && kind != joinKind(strings.ToLower(cmd.Kind.Text)) {
		return mistake(r.options["type"], "the join cannot be both %s and %s", cmd.Kind.Text, joinType(cmd))
	}
	right, err := r.dataset(cmd.Right)
	if err != nil {
		return err
	}
	r.aliasSides(right, cmd.Right)
	right.node = watched(right.node, joinCap, cmd.Right, "the right side")
	join, leftFields := &plan.Join{At: plan.At(r.span), Kind: kind}, r.fields
	if cmd.On != nil || len(cmd.Fields) == 0 && joinType(cmd) == "cross" {
		err = r.joinOnCriteria(join, right, cmd.On)
	} else {
		err = r.joinOnFields(join, right, cmd)
	}
	if err != nil {
		return err
	}
	most := r.options.count("max", 0)
	if len(join.Added()) == 0 {
		r.fields, most = leftFields, 0
	}
	r.finishJoin(join, most)
	return nil
}

// aliasSides applies left= and right=. An alias of the right side ends any earlier use of that name.
func (r *relation) aliasSides(right *relation, from ast.Dataset) {
	r.qualifyComputed()
	if alias, given := r.options["right"]; given {
		right.qualify(alias.Text)
		r.unqualify(alias.Text)
	} else if from.As != nil {
		r.unqualify(from.As.Text)
	}
	if alias, given := r.options["left"]; given {
		r.qualify(alias.Text)
	}
}

// finishJoin keeps at most so many matches of each left row, or all for 0. Where equal keys alone
// make a match, the surplus right rows can go before the join.
func (r *relation) finishJoin(join *plan.Join, most int) {
	var number *plan.Column
	if keys := join.Matching(join.Conditions).Keys; most > 0 && len(keys) > 0 && len(keys) == len(join.Conditions) {
		dedup := &plan.Dedup{Unary: plan.Over(join.Right, r.span), Count: most, Nulls: plan.KeepNulls}
		for _, key := range keys {
			dedup.Keys = append(dedup.Keys, key.Right)
		}
		join.Right = dedup
	} else if most > 0 {
		r.node = join.Left
		number = r.rowNumber("_join_row_")
		join.Left = r.node
	}
	r.node, r.sorted = join, false
	if number != nil {
		r.node = &plan.Dedup{Unary: r.over(), Keys: []plan.Expr{number}, Count: most, Nulls: plan.KeepNulls}
	}
	r.dropHelpers()
}

// joinOnFields matches the listed fields, or all that both sides have, and keeps one field of each name.
func (r *relation) joinOnFields(join *plan.Join, right *relation, cmd *ast.Join) error {
	keys := cmd.Fields
	if len(keys) == 0 {
		for _, name := range r.names() {
			if right.position(name) >= 0 {
				keys = append(keys, &ast.Field{At: cmd.Name.At, Name: name})
			}
		}
	}
	if len(keys) == 0 {
		return mistake(cmd, "the two sides have no field in common").WithHint("say how rows match, as in join on a = b TABLE")
	}
	join.Left, join.Right = r.node, right.node
	for _, key := range keys {
		condition, err := r.equate(key, right, key)
		if err != nil {
			return err
		}
		join.Conditions = append(join.Conditions, condition)
	}
	if r.options.flag("overwrite", true) {
		r.fields = slices.Concat(except(r.fields, right.fields), right.fields)
	} else {
		r.fields = slices.Concat(r.fields, except(right.fields, r.fields))
	}
	return nil
}

// equate tests whether a field equals one of another relation.
func (r *relation) equate(own *ast.Field, other *relation, its *ast.Field) (plan.Expr, error) {
	a, err := r.field(own)
	if err != nil {
		return nil, err
	}
	b, err := other.field(its)
	if err != nil {
		return nil, err
	}
	return r.call("=", a, b)
}

func hasName(fields []field, name string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.Name == name })
}

// except returns the fields whose names the others lack.
func except(fields, others []field) []field {
	return slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return hasName(others, f.Name) })
}
