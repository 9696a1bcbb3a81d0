package trace

import (
	"slices"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func (s *Stage) compareFields(before []*plan.Column) {
	earlier, later := scope.FieldsOf(before...).ByName(), scope.FieldsOf(s.Plan.Fields...).ByName()
	for _, column := range s.Plan.Fields {
		if old := earlier[column.Name]; old == nil {
			s.Added = append(s.Added, column.Name)
		} else if !column.T.Equal(old.T) || !passesOn(s.Plan.Root, column, old) {
			s.Changed = append(s.Changed, column.Name)
		}
	}
	for _, column := range before {
		if later[column.Name] == nil {
			s.Dropped = append(s.Dropped, column.Name)
		}
	}
}

// passesOn reports whether a node's column holds the values of an earlier one, under a new identity at most.
func passesOn(node plan.Node, column, earlier *plan.Column) bool {
	for column != earlier && column != nil && len(node.Inputs()) > 0 {
		var source plan.Expr
		switch n := node.(type) {
		case *plan.Project:
			source = n.Items.DefinitionOf(column)
		case *plan.Aggregate:
			source = n.Keys.DefinitionOf(column)
		case *plan.Union:
			if i := slices.Index(n.Output, column); i >= 0 {
				source = n.Sources[0][i]
			}
		default:
			source = column
		}
		column, _ = source.(*plan.Column)
		node = node.Inputs()[0]
	}
	return column == earlier
}

// fieldsRead lists the fields whose values a stage looks at, and those that `fields` picks. The first stage has no plan
// before it, and reads the fields of its own table.
func fieldsRead(stage bind.Stage, before *plan.Plan) []types.Field {
	given, earlier := stage.Plan.Fields, []plan.Node(nil)
	if before != nil {
		given = before.Fields
		earlier, _ = plan.Walk(before.Root)
	}
	var read []types.Field
	fields, seen := plan.Positions(given), map[string]bool{}
	var visit func(plan.Expr)
	visit = func(e plan.Expr) {
		path, isField := pathOf(e, &fields)
		if !isField {
			for _, operand := range plan.Operands(e) {
				visit(operand)
			}
		} else if !seen[path] {
			seen[path] = true
			read = append(read, types.Field{Name: path, Type: e.Type()})
		}
	}
	nodes, _ := plan.Walk(stage.Plan.Root)
	for _, n := range slices.Backward(nodes) {
		if !slices.Contains(earlier, n) {
			for _, e := range evaluated(n) {
				visit(e)
			}
		}
	}
	if chosen, ok := stage.Command.(*ast.Fields); ok && !chosen.Exclude {
		for _, column := range stage.Plan.Fields {
			visit(column)
		}
	}
	return read
}

func pathOf(e plan.Expr, fields *plan.Index[*plan.Column]) (path string, isField bool) {
	switch e := e.(type) {
	case *plan.Column:
		return e.Name, fields.Has(e)
	case *plan.Member:
		path, isField = pathOf(e.Of, fields)
		return path + "." + e.Name, isField
	}
	return "", false
}

// evaluated lists a node's expressions, without those that only pass a field on under its name.
func evaluated(n plan.Node) []plan.Expr {
	switch n := n.(type) {
	case *plan.Project:
		return slices.DeleteFunc(slices.Clone(n.Items), passesFieldOn).Exprs()
	case *plan.Filter:
		return n.Conditions
	case *plan.Aggregate:
		return slices.Concat(n.Measures, n.Keys).Exprs()
	case *plan.Window:
		return append(n.Measures.Exprs(), n.Keys...)
	case *plan.Dedup:
		return n.Keys
	case *plan.Union:
		return nil
	}
	return plan.Exprs(n.Uses())
}

// A cast widens the field to the type of its total, or of another branch.
func passesFieldOn(item plan.Item) bool {
	value := item.Expr
	if call, ok := value.(*plan.Call); ok && call.Name == "cast" {
		value = call.Args[0]
	}
	column, ok := value.(*plan.Column)
	return ok && column.Name == item.Column.Name
}
