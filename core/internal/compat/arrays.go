package compat

import (
	"slices"

	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// A mapping has no type for an array of plain values. So a cluster plans such a field as one value,
// and only its index knows that there are several.

func init() {
	declare(Rule{
		ID:      "stored-array-refused",
		Kind:    Refused,
		Doc:     "To a cluster, a table's array of plain values is one value. So `expand`, `nomv` and the collection functions refuse it, and arithmetic fails on it.",
		Example: "source=employees | eval n = array_length(skills)",
		Message: "a cluster maps %s as one value, not as an array, so %s fails on it",
		For:     "expand nomv",
		Given:   arrayArgument,
		Call: func(c Call) {
			if array := c.storedArrayAmong(c.Args); array != nil && failsOnStoredArray(c) {
				c.Report(c.Written, array, c.Name)
			}
		},
		Command: func(c Command) {
			cmd := c.Command.(*ast.OnField)
			if array := c.Before.Scope.Lookup(cmd.Field.Name); c.isStoredArray(array) {
				c.Report(cmd.Field, array, cmd.Name.Text)
			}
		},
	}, Rule{
		ID:   "stored-array-as-value",
		Kind: Differs,
		Doc: "A cluster sees the elements of such an array only in a filter or an aggregation that its index can answer. Elsewhere it reads the array as the text `[a, b]` " +
			"or leaves it whole, as `mvexpand` does. It takes `a = 'x' and a = 'y'` for false, and `a != 'x'` to mean that no element is `x`.",
		Example: "source=employees | mvexpand skills",
		Message: "a cluster maps %s as one value, so its %s does not see the elements as this one does",
		Given:   arrayArgument,
		Call: func(c Call) {
			if array := c.storedArrayAmong(c.Args); array != nil && !failsOnStoredArray(c) && !indexAnswers(c) {
				c.Report(c.Written, array, c.Name)
			}
		},
		Command: checkArraysRead,
	}, Rule{
		ID:      "empty-array-is-null",
		Kind:    Differs,
		Doc:     "A cluster's index keeps nothing of an empty array, so its filters take one for null.",
		Example: "source=t | where isnull(tags)",
		Table:   Table{`{"tags":{"type":"keyword"}}`, `{"tags":[]} {"tags":["a","b"]}`},
		Message: "a cluster takes an empty array in %s for null",
		For:     "isnull isnotnull",
		Given:   arrayArgument,
		Call: func(c Call) {
			array := c.Args[0]
			if c.Scope.InCondition && c.isStoredArray(array) && hasEmptyArray(plan.StoredValues(c.Bound.Plan().Root, array)) {
				c.Report(c.Written, array)
			}
		},
	}, Rule{
		ID:      "dedup-cuts-arrays",
		Kind:    Wrong,
		Doc:     "A cluster's `dedup` keeps only the first element of a table's array of plain values.",
		Example: "source=employees | dedup department | fields skills",
		Message: "a cluster's dedup keeps only the first element of %s",
		For:     "dedup",
		Command: func(c Command) {
			for _, f := range c.Bound.Plan().Fields {
				if f.T.Kind == types.ArrayKind && c.Scope.Fields.HasName(f.Name) && c.isStoredArray(f) {
					c.Report(c.Command, f)
				}
			}
		},
	}, Rule{
		ID:      "expand-drops-empty",
		Kind:    Wrong,
		Doc:     "A cluster's `expand` drops a row whose array is empty or null, where its reference keeps it.",
		Example: "source=employees | head 1 | eval none = array() | expand none",
		Message: "a cluster's expand drops the rows whose array is empty or null",
		Needs:   "expand",
		Given:   runnable,
		Query:   func(q Query) { q.reportIfChanged(q.droppingEmptyArrays) },
	}, Rule{
		ID:      "nomv-of-numbers",
		Kind:    Refused,
		Doc:     "A cluster's `nomv` joins only strings.",
		Example: "source=employees | eval pair = array(age, salary) | nomv pair",
		Message: "a cluster's nomv joins only strings, and these elements are of type %s",
		For:     "nomv",
		Command: func(c Command) {
			cmd := c.Command.(*ast.OnField)
			if element := c.Before.Scope.Lookup(cmd.Field.Name).Type().Elem; element.IsNumeric() || element.Kind == types.BooleanKind {
				c.Report(cmd.Field, element)
			}
		},
	})
}

func (q Query) isStoredArray(e plan.Expr) bool {
	if e == nil || e.Type().Kind != types.ArrayKind || e.Type().Elem.IsNested() {
		return false
	}
	return e.Type().MultiValued || plan.StoredValues(q.Bound.Plan().Root, e) != nil
}

func (q Query) storedArrayAmong(exprs []plan.Expr) plan.Expr {
	if i := slices.IndexFunc(exprs, q.isStoredArray); i >= 0 {
		return exprs[i]
	}
	return nil
}

func hasEmptyArray(arrays *vector.Vector) bool {
	if arrays == nil || arrays.Layout() != vector.Lists {
		return false
	}
	offsets := arrays.Offsets()
	for row := range arrays.Len() {
		if offsets[row] == offsets[row+1] && !arrays.IsNull(row) {
			return true
		}
	}
	return false
}

func failsOnStoredArray(c Call) bool {
	needsArray := c.Function != nil && c.Function.Family.Name == "collection" && c.Name != "array" && c.Name != "mvappend" && c.Name != "split"
	return needsArray || c.Function.Has(function.Arithmetic) && c.Result.Type().IsNumeric()
}

// indexAnswers reports whether a cluster hands a call to its index, which holds every element.
func indexAnswers(c Call) bool {
	isTest := c.Function.Has(function.Ordering) || slices.Contains([]string{"=", "in", "between", "like", "ilike"}, c.Name)
	return c.Name == "isnull" || c.Name == "isnotnull" || c.IsAggregation() || isTest && c.Scope.InCondition
}

// checkArraysRead looks at what a command does with an array itself, and not by a call that the user wrote.
func checkArraysRead(c Command) {
	switch cmd := c.Command.(type) {
	case *ast.Where:
		c.checkContradiction(cmd.Condition)
	case *ast.GraphLookup:
		for _, start := range cmd.Start {
			if f, ok := start.(*ast.Field); ok && c.Before != nil {
				if array := c.Before.Scope.Lookup(f.Name); c.isStoredArray(array) {
					c.Report(f, array, cmd.Name.Text)
				}
			}
		}
	case *ast.Search, *ast.Eval, *ast.Fields, *ast.Rename, *ast.Append, *ast.Union, *ast.Head, *ast.Top, *ast.Chart:
	default:
		if c.Before != nil && !makesNewRows(cmd) && c.Declared != command.Expand && c.Declared != command.NoMV {
			c.checkArraysComputedFrom()
		}
	}
}

func (c Command) checkArraysComputedFrom() {
	span := c.Command.Span()
	for n := c.Plan.Root; n != c.Before.Plan.Root && n.Span() == span && len(n.Inputs()) > 0; n = n.Inputs()[0] {
		for _, column := range computedFrom(n) {
			if column.T.Kind == types.ArrayKind && c.isStoredArray(column) {
				c.Report(c.Command, column, c.Declared.Name)
				return
			}
		}
	}
}

// computedFrom is the columns that a node reads, but for those that a projection only passes on.
func computedFrom(n plan.Node) (columns []*plan.Column) {
	project, ok := n.(*plan.Project)
	if !ok {
		return n.Uses()
	}
	for _, item := range project.Items {
		if call, isComputed := item.Expr.(*plan.Call); isComputed {
			columns = append(columns, plan.ColumnsIn(call)...)
		}
	}
	return columns
}

// checkContradiction finds `a = 'x' and a = 'y'`, which no single value meets.
func (c Command) checkContradiction(condition ast.Expr) {
	if and, ok := condition.(*ast.Call); !ok || and.Name.Text != "and" {
		return
	}
	var equated []string
	for _, test := range ast.Conjuncts(condition) {
		call, ok := test.(*ast.Call)
		if !ok || call.Name.Text != "=" {
			continue
		}
		if f, ok := call.Args[0].(*ast.Field); ok {
			if slices.Contains(equated, f.Name) && c.isStoredArray(c.Before.Scope.Lookup(f.Name)) {
				c.Report(test, c.Before.Scope.Lookup(f.Name), "and")
			}
			equated = append(equated, f.Name)
		}
	}
}

func (q Query) droppingEmptyArrays(n plan.Node) plan.Node {
	expand, ok := n.(*plan.Expand)
	if !ok || !q.madeBy(n, "expand") {
		return nil
	}
	dropping := *expand
	dropping.KeepEmpty = false
	return &dropping
}
