package term

import (
	"fmt"
	"slices"
	"strings"

	"ppl-playground/core/internal/export/order"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

// Printer writes terms as SQL.
type Printer struct {
	*Lowering
	Column func(*plan.Column) string // must give something that needs no parentheses
	window *order.Window
}

// How tightly a term binds.
const (
	disjunction = iota
	conjunction
	negation
	comparison
	concatenation
	sum
	product
	sign
	atom
)

func precedence(t *Term) int {
	if t.Kind != Operator {
		return atom
	}
	switch t.Name {
	case "OR":
		return disjunction
	case "AND":
		return conjunction
	case "NOT":
		return negation
	case "||":
		return concatenation
	case "+", "-":
		return sum
	case "*", "/", "%", "DIV":
		return product
	case "NEG":
		return sign
	}
	return comparison
}

// Print writes a term.
func (p Printer) Print(t *Term) string {
	switch t.Kind {
	case Column:
		return p.Column(t.Column)
	case Literal:
		return p.literal(t)
	case Member:
		if p.Target == Spark {
			return p.Print(t.Args[0]) + "." + p.Name(t.Name)
		}
		return p.Print(t.Args[0]) + "[" + p.Target.text(t.Name) + "]"
	case Operator:
		return p.operator(t)
	case Cast:
		return fmt.Sprintf("CAST(%s AS %s)", p.Print(t.Args[0]), p.Target.TypeName(t.Type))
	case Case:
		return p.cases(t.Args)
	case Aggregate:
		return p.aggregate(t)
	}
	return strings.ToUpper(t.Name) + "(" + p.List(t.Args) + ")"
}

// List writes terms with commas between them.
func (p Printer) List(terms []*Term) string {
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = p.Print(t)
	}
	return strings.Join(texts, ", ")
}

// Conjunct writes a term that is to stand beside AND.
func (p Printer) Conjunct(t *Term) string { return p.operand(t, conjunction) }

// Keys writes what follows ORDER BY. Spark's default is our order of nulls, and DataFusion's the opposite.
func (p Printer) Keys(keys []Key) string {
	texts := make([]string, len(keys))
	for i, key := range keys {
		direction, nulls := "", " NULLS FIRST"
		if key.Descending {
			direction, nulls = " DESC", " NULLS LAST"
		}
		if texts[i] = p.Print(key.Term) + direction; p.Target != Spark {
			texts[i] += nulls
		}
	}
	return strings.Join(texts, ", ")
}

func (p Printer) operand(t *Term, least int) string {
	if n, whole := t.Value.(int64); whole && t.Type.IsInteger() && n >= 0 {
		return fmt.Sprint(n) // the other operand gives it its type
	} else if precedence(t) < least {
		return "(" + p.Print(t) + ")"
	}
	return p.Print(t)
}

func (p Printer) operator(t *Term) string {
	level := precedence(t)
	tighter := level + 1
	if level == concatenation || slices.ContainsFunc(t.Args, func(arg *Term) bool { return precedence(arg) == concatenation }) {
		tighter = atom // the dialects rank || differently
	}
	operands := make([]string, len(t.Args))
	for i, arg := range t.Args {
		if i == 0 && level != comparison && precedence(arg) == level {
			operands[i] = p.Print(arg)
		} else {
			operands[i] = p.operand(arg, tighter)
		}
	}
	switch t.Name {
	case "NOT":
		return "NOT " + operands[0]
	case "NEG":
		if strings.HasPrefix(operands[0], "-") { // two would open a comment
			return "-(" + operands[0] + ")"
		}
		return "-" + operands[0]
	case "IS NULL", "IS NOT NULL":
		return operands[0] + " " + t.Name
	case "IN":
		return operands[0] + " IN (" + strings.Join(operands[1:], ", ") + ")"
	case "BETWEEN":
		return operands[0] + " BETWEEN " + operands[1] + " AND " + operands[2]
	}
	return operands[0] + " " + t.Name + " " + operands[1]
}

func (p Printer) cases(branches []*Term) string {
	sql := "CASE"
	for ; len(branches) > 1; branches = branches[2:] {
		sql += " WHEN " + p.Print(branches[0]) + " THEN " + p.Print(branches[1])
	}
	if len(branches) == 1 && (branches[0].Kind != Literal || branches[0].Value != nil) {
		sql += " ELSE " + p.Print(branches[0])
	}
	return sql + " END"
}

func (p Printer) aggregate(t *Term) string {
	args := p.List(t.Args)
	switch {
	case t.Distinct:
		args = "DISTINCT " + args
	case len(t.Order) > 0:
		args += " ORDER BY " + p.Keys(t.Order)
	case args == "" && t.Name == "count":
		args = "*"
	}
	return strings.ToUpper(t.Name) + "(" + args + ")" + p.over(t)
}

// Name writes a user's name for a table or field.
func (l *Lowering) Name(name string) string {
	if l.Target == Spark && strings.Contains(name, sparkVariable) {
		l.Refuse(l.At, fmt.Sprintf("the name %q", name), "Spark would read "+sparkVariable+" as the start of a variable")
	}
	return l.Target.Quote(name)
}

func (p Printer) literal(t *Term) string {
	spelled := p.Target.constant(t)
	if t.Value == nil || t.Type.Kind == types.FloatKind || spelled[0] == '\'' && t.Type.Kind != types.StringKind {
		return "CAST(" + spelled + " AS " + p.Target.TypeName(t.Type) + ")"
	}
	return spelled
}
