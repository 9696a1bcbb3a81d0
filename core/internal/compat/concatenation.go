package compat

import (
	"slices"
	"unicode/utf8"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() {
	declare(Rule{
		ID:   "concatenated-types",
		Kind: Refused,
		Doc: "In `append`, `appendpipe` and `multisearch`, a cluster wants a field to have just one type: `int` is not `bigint`, " +
			"a fraction written in the query is a `decimal` and not a `double`, and text of one character is a `char`.",
		Example: "source=employees | stats count() as n | append [source=employees | head 1 | eval n = 1 | fields n]",
		Message: "on a cluster the field %q is of type %s in some rows and %s in others, which it refuses; cast one of them, or use union",
		For:     "append appendpipe multisearch",
		Command: checkBranchTypes,
	})
}

func checkBranchTypes(c Command) {
	var union *plan.Union
	for n := c.Plan.Root; union == nil && n.Span() == c.Command.Span() && len(n.Inputs()) > 0; n = n.Inputs()[0] {
		union, _ = n.(*plan.Union)
	}
	if union == nil {
		return
	}
	for i, column := range union.Output {
		var seen []string
		for _, branch := range union.Branches {
			if name := c.clusterTypeOf(branch.(*plan.Project).Items[i].Expr); name != "" && !slices.Contains(seen, name) {
				seen = append(seen, name)
			}
		}
		if len(seen) > 1 && c.Scope.Fields.HasName(column.Name) {
			c.Report(c.Command, column.Name, seen[0], seen[1])
			return
		}
	}
}

// clusterTypeOf names the type of what a branch gives for a field. It is empty for a field that the branch lacks.
func (q Query) clusterTypeOf(aligned plan.Expr) string {
	if widened, ok := aligned.(*plan.Call); ok {
		aligned = widened.Args[0]
	}
	column, isField := aligned.(*plan.Column)
	if !isField {
		return ""
	}
	t := column.T
	switch {
	case t.Kind == types.NullKind:
		return ""
	case t.IsTemporal():
		return types.String.String() // a cluster holds times as text
	case t.IsFloat() && isDecimal(Call{Query: q}, q.writtenAs(column)):
		return "decimal"
	case t.Kind == types.StringKind && isCharacter(q.writtenAs(column)):
		return "char"
	}
	return t.String()
}

// writtenAs returns the expression of an eval that a column holds or aggregates, or nil.
func (q Query) writtenAs(column *plan.Column) ast.Expr {
	if !q.has("eval") {
		return nil
	}
	return q.assignedTo(q.aggregatedFrom(column))
}

// aggregatedFrom returns the column of which another is an aggregation of the same type, or else that column itself.
func (q Query) aggregatedFrom(column *plan.Column) *plan.Column {
	nodes, _ := plan.Walk(q.Bound.Plan().Root)
	for _, n := range nodes {
		aggregate, ok := n.(*plan.Aggregate)
		if !ok {
			continue
		}
		if call, ok := aggregate.Measures.DefinitionOf(column).(*plan.Call); ok && len(call.Args) == 1 {
			if source := columnOf(call.Args[0]); source != nil && source.T.Kind == column.T.Kind {
				return source
			}
		}
	}
	return column
}

// assignedTo returns the expression that an eval computes a column by, or nil.
func (q Query) assignedTo(column *plan.Column) ast.Expr {
	for _, stage := range q.Bound.AllStages {
		eval, ok := stage.Command.(*ast.Eval)
		if !ok {
			continue
		}
		for _, assignment := range slices.Backward(eval.Assignments) {
			if assignment.Field.Name == column.Name && stage.Scope.Lookup(column.Name) == column {
				return assignment.Expr
			}
		}
	}
	return nil
}

func isCharacter(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Literal:
		text, _ := e.Value.(string)
		return utf8.RuneCountInString(text) == 1
	case *ast.Call:
		return e.Name.Text == "if" && isCharacter(e.Args[1]) && isCharacter(e.Args[2])
	}
	return false
}
