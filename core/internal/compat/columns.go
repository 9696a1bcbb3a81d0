package compat

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// A cluster's scan has a column for each metadata field and for each member of an object. It hides
// them at the end of a query, but not reliably.

func init() {
	declare(Rule{
		ID:   "leaked-metadata",
		Kind: Wrong,
		Doc: "Once a query has had `fields`, a cluster no longer hides `_id`, `_index`, `_score`, `_maxscore`, `_sort` and `_routing`. " +
			"They show if `lookup`, `append` or `union` brings in a whole index.",
		Example: "source=employees | fields department | append [source=accounts]",
		Message: "a cluster's result also has _id, _index, _score and other metadata here; end the query with fields",
		Needs:   "lookup append appendpipe appendcol union",
		Query: func(q Query) {
			var seen metadata
			if seen.after(q.Pipeline.Commands, false) && seen.isShown && seen.cause != nil {
				q.Report(seen.cause)
			}
		},
	}, Rule{
		ID:      "names-alike-but-for-case",
		Kind:    Wrong,
		Doc:     "If two fields of a result differ only in their capitals, a cluster shows the values of the first in both.",
		Example: "source=employees | stats sum(salary) as total, count() | addtotals",
		Message: "a cluster shows the values of %q in %q too, as the names differ only in their capitals; rename one",
		Query:   checkLetterCase,
	}, Rule{
		ID:      "rename-lost-after-stats",
		Kind:    Wrong,
		Doc:     "A cluster forgets a `rename` after `stats` if a last `fields` then lists just the keys and the aggregations, in that order.",
		Example: "source=employees | stats count() by level | rename level as rank | fields rank, `count()`",
		Message: "a cluster calls this field %q, not %q; name it in stats, or put fields before rename",
		Needs:   "rename eval",
		Query:   checkLostRename,
	}, Rule{
		ID:      "orphaned-members",
		Kind:    Wrong,
		Doc:     "After `fields -` or `rename` of an object, a cluster's result has each of its members as a field, under the old name.",
		Example: "source=logs | fields - resource",
		Message: "a cluster's result still has the members of %q, as fields of their own",
		For:     "fields table rename",
		Command: checkOrphanedMembers,
	}, Rule{
		ID:      "flatten-after-fields",
		Kind:    Wrong,
		Doc:     "A cluster's `flatten` adds nothing if an earlier `fields` names the object but not its members.",
		Example: "source=logs | fields attributes | flatten attributes",
		Message: "a cluster does not find the members of %q, since an earlier fields does not list them",
		For:     "flatten",
		Command: func(c Command) {
			if cmd := c.Command.(*ast.OnField); len(cmd.As) == 0 && lostMembers(c.Before, cmd.Field.Name) {
				c.Report(cmd, cmd.Field.Name)
			}
		},
	}, Rule{
		ID:      "flatten-as-after-fields",
		Kind:    Refused,
		Doc:     "A cluster refuses `flatten ... as` if an earlier `fields` names the object but not its members.",
		Example: "source=logs | fields attributes | flatten attributes as (a)",
		Message: "a cluster finds no members of %q to name, since an earlier fields does not list them",
		For:     "flatten",
		Command: func(c Command) {
			if cmd := c.Command.(*ast.OnField); len(cmd.As) > 0 && lostMembers(c.Before, cmd.Field.Name) {
				c.Report(cmd, cmd.Field.Name)
			}
		},
	})
}

// checkLetterCase compares only the names that have a capital with the others, as most have none.
func checkLetterCase(q Query) {
	fields := q.Bound.Plan().Fields
	for i, f := range fields {
		if !mayHaveCapital(f.Name) {
			continue
		}
		for k, other := range fields {
			if k != i && len(other.Name) == len(f.Name) && strings.EqualFold(other.Name, f.Name) {
				q.Report(q.Pipeline.Commands[len(q.Pipeline.Commands)-1], fields[min(i, k)].Name, fields[max(i, k)].Name)
				return
			}
		}
		if q.isCancelled(i) {
			return
		}
	}
}

func mayHaveCapital(name string) bool {
	for i := range len(name) {
		if c := name[i]; c >= 'A' && c <= 'Z' || c >= utf8.RuneSelf {
			return true
		}
	}
	return false
}

func checkLostRename(q Query) {
	last, result := q.Pipeline.Commands[len(q.Pipeline.Commands)-1], q.Bound.Plan()
	if !listsFields(last) || !q.has("stats") {
		return
	}
	n := result.Root
	for plan.Is[*plan.Project](n) || q.madeBy(n, "stats") && !plan.Is[*plan.Aggregate](n) {
		n = n.Inputs()[0]
	}
	aggregate, ok := n.(*plan.Aggregate)
	if !ok || !q.madeBy(n, "stats") || len(aggregate.Keys) == 0 {
		return
	}
	columns := slices.Concat(aggregate.Keys, aggregate.Measures).Columns()
	if !slices.EqualFunc(result.Fields, columns, func(f, column *plan.Column) bool { return plan.Origin(result.Root, f) == column }) {
		return
	}
	for i, column := range columns {
		if name := result.Fields[i].Name; name != column.Name {
			q.Report(last, column.Name, name)
		}
	}
}

// metadata follows the metadata columns through a query, as a cluster plans it.
type metadata struct {
	isShown bool        // a list of fields has been seen, so nothing will hide them
	cause   ast.Command // the last command that brought them in
}

// after reports whether the rows have metadata after some commands, given whether they had before.
func (m *metadata) after(commands []ast.Command, has bool) bool {
	for _, cmd := range commands {
		switch cmd := cmd.(type) {
		case *ast.Search:
			has = m.in(cmd.From)
		case *ast.Fields:
			keepsOthers := cmd.Exclude || slices.ContainsFunc(cmd.Fields, func(f *ast.Field) bool { return f.Name == "*" })
			has = has && m.isShown && keepsOthers
			m.isShown = m.isShown || !cmd.Exclude
		case *ast.Lookup:
			if len(cmd.Outputs) == 0 {
				has, m.cause = true, cmd
			}
		case *ast.Append:
			added := m.after(cmd.Pipeline.Commands, has)
			has, m.cause = has || added && cmd.Name.Text != "appendcol", cmd
		case *ast.Union:
			if cmd.Name.Text == "union" {
				for _, from := range cmd.Datasets {
					m.in(from)
					has = has || from.Subsearch == nil
				}
				m.cause = cmd
			}
		default:
			has = has && !makesNewRows(cmd)
		}
	}
	return has
}

func (m *metadata) in(from ast.Dataset) bool {
	return from.Subsearch == nil || m.after(from.Subsearch.Commands, false)
}

// makesNewRows reports whether a command leaves none of its input's columns but those that it names.
func makesNewRows(cmd ast.Command) bool {
	switch cmd.Keyword().Text {
	case "stats", "top", "rare", "chart", "timechart", "xyseries", "transpose":
		return true
	case "patterns":
		return slices.ContainsFunc(cmd.Settings(), func(o ast.Option) bool { return strings.EqualFold(o.Value.Text, "aggregation") })
	}
	return false
}

func listsFields(cmd ast.Command) bool {
	fields, ok := cmd.(*ast.Fields)
	return ok && !fields.Exclude
}

func checkOrphanedMembers(c Command) {
	choosesColumns := func(cmd ast.Command) bool { return listsFields(cmd) || makesNewRows(cmd) }
	if listsFields(c.Command) || !slices.Contains(c.Pipeline.Commands, c.Command) || slices.ContainsFunc(c.Pipeline.Commands, choosesColumns) {
		return
	}
	for _, f := range c.Before.Scope.Fields {
		isGone := f.T.Kind == types.StructKind && len(f.T.Fields) > 0 && !c.Scope.Fields.HasName(f.Name)
		if isGone && plan.StoredValues(c.Before.Plan.Root, f.Column) != nil && !excludes(c.Command, f.Name+"."+f.T.Fields[0].Name) {
			c.Report(c.Command, f.Name)
		}
	}
}

func excludes(cmd ast.Command, name string) bool {
	fields, ok := cmd.(*ast.Fields)
	return ok && slices.ContainsFunc(fields.Fields, func(f *ast.Field) bool { _, matches := scope.Wildcards(f.Name, name); return matches })
}

// lostMembers reports whether a `fields` up to a stage lists neither a member of an object nor a pattern.
func lostMembers(stage *bind.Stage, object string) bool {
	mayKeep := func(f *ast.Field) bool { return scope.IsPattern(f.Name) || strings.HasPrefix(f.Name, object+".") }
	for ; stage != nil; stage = stage.Before {
		if listsFields(stage.Command) && !slices.ContainsFunc(stage.Command.(*ast.Fields).Fields, mayKeep) {
			return true
		}
	}
	return false
}
