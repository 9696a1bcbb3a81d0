package bind

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare(command.Join, bindJoin) }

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

func bindJoin(cmd *ast.Join, r relation) (relation, error) {
	kind := joinKind(joinType(cmd))
	if cmd.Kind != nil && kind != joinKind(strings.ToLower(cmd.Kind.Text)) {
		return r, advice.Mistake(r.options.Word("type"), "the join cannot be both %s and %s", cmd.Kind.Text, joinType(cmd))
	}
	right, err := r.dataset(cmd.Right)
	if err != nil {
		return r, err
	}
	aliasSides(&r, &right, cmd.Right)
	right.node = r.watched(right.node, joinCap, cmd.Right, "the right side")
	join, leftFields := &plan.Join{At: plan.At(r.Span), Kind: kind}, r.Fields
	if cmd.On != nil || len(cmd.Fields) == 0 && joinType(cmd) == "cross" {
		err = joinOnCriteria(&r, join, &right, cmd.On)
	} else {
		err = joinOnFields(&r, join, &right, cmd)
	}
	if err != nil {
		return r, err
	}
	most := r.options.Count("max")
	if len(join.Added()) == 0 {
		r.Fields, most = leftFields, 0
	}
	finishJoin(&r, join, most)
	return r, nil
}

// aliasSides applies left= and right=. An alias of the right side ends any earlier use of that name.
func aliasSides(r *relation, right *relation, from ast.Dataset) {
	r.qualifyComputed()
	if alias, given := r.options.Given("right"); given {
		right.Fields = right.Fields.Qualified(alias.Text)
		r.Fields = r.Fields.Unqualified(alias.Text)
	} else if from.As != nil {
		r.Fields = r.Fields.Unqualified(from.As.Text)
	}
	if alias, given := r.options.Given("left"); given {
		r.Fields = r.Fields.Qualified(alias.Text)
	}
}

// finishJoin keeps at most so many matches of each left row, or all for 0. Where equal keys alone
// make a match, the surplus right rows can go before the join.
func finishJoin(r *relation, join *plan.Join, most int) {
	var number *plan.Column
	var keys []plan.Key
	if most > 0 {
		keys = join.Matching(join.Conditions).Keys
	}
	if len(keys) > 0 && len(keys) == len(join.Conditions) {
		dedup := &plan.Dedup{Unary: plan.Over(join.Right, r.Span), Count: most, Nulls: plan.KeepNulls}
		for _, key := range keys {
			dedup.Keys = append(dedup.Keys, key.Right)
		}
		join.Right = dedup
	} else if most > 0 {
		r.node = join.Left
		number = r.rowNumber("_join_row_")
		join.Left = r.node
	}
	r.node = join
	if number != nil {
		r.node = &plan.Dedup{Unary: r.over(), Keys: []plan.Expr{number}, Count: most, Nulls: plan.KeepNulls}
	}
	r.dropHelpers()
}

// joinOnFields matches the listed fields, or all that both sides have, and keeps one field of each name.
func joinOnFields(r *relation, join *plan.Join, right *relation, cmd *ast.Join) error {
	keys := cmd.Fields
	if len(keys) == 0 {
		for _, name := range r.Fields.Names() {
			if right.Fields.Position(name) >= 0 {
				keys = append(keys, &ast.Field{At: cmd.Name.At, Name: name})
			}
		}
	}
	if len(keys) == 0 {
		return advice.Mistake(cmd, "the two sides have no field in common").WithHint("say how rows match, as in join on a = b TABLE")
	}
	join.Left, join.Right = r.node, right.node
	for _, key := range keys {
		condition, err := equate(r, key, right, key)
		if err != nil {
			return err
		}
		join.Conditions = append(join.Conditions, condition)
	}
	if r.options.Flag("overwrite") {
		r.Fields = slices.Concat(r.Fields.Except(right.Fields), right.Fields)
	} else {
		r.Fields = slices.Concat(r.Fields, right.Fields.Except(r.Fields))
	}
	return nil
}

// equate tests whether a field equals one of another relation.
func equate(r *relation, own *ast.Field, other *relation, its *ast.Field) (plan.Expr, error) {
	a, err := r.field(own)
	if err != nil {
		return nil, err
	}
	b, err := other.field(its)
	if err != nil {
		return nil, err
	}
	return r.Call("=", a, b)
}
