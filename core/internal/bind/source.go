package bind

import (
	"slices"
	"strings"
	"unicode"

	"ppl-playground/core/internal/bind/advice"
	"ppl-playground/core/internal/bind/scope"
	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/command"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

// read returns r with the rows of a dataset.
func read(from ast.Dataset, r relation) (_ relation, err error) {
	if from.Subsearch == nil {
		r, err = readTables(from.Tables, r)
	} else {
		r, err = readSubsearch(from.Subsearch, r)
	}
	if err != nil {
		return r, err
	}
	if from.As != nil {
		if r.Outer != nil && len(from.Tables) == 1 {
			r.Fields = r.Fields.Unqualified(from.Tables[0].Text) // which leaves that name to the enclosing query
		}
		r.Fields = r.Fields.Qualified(from.As.Text)
	}
	r.origin = new(r)
	r.origin.stage = &Stage{Command: r.command, Declared: command.Named(r.command.Keyword().Text), Plan: r.result(), Scope: r.Scope}
	return r, nil
}

// dataset plans another input of the current command.
func (r *relation) dataset(from ast.Dataset) (relation, error) {
	other := r.newPipeline()
	other.command, other.Span = r.command, from.Span()
	return read(from, other)
}

// table plans a table that the current command names.
func (r *relation) table(name ast.Word) (relation, error) {
	return r.dataset(ast.Dataset{At: name.At, Tables: []ast.Word{name}})
}

func readSubsearch(pipeline *ast.Pipeline, r relation) (relation, error) {
	sub, err := subsearch(pipeline, r.newPipeline())
	if err != nil {
		return r, err
	}
	sub.qualifyComputed()
	r.node, r.Fields = sub.node, sub.Fields
	r.summary = sub.summary
	return r, nil
}

func readTables(names []ast.Word, r relation) (relation, error) {
	tables, err := r.findTables(names)
	if err != nil {
		return r, err
	}
	parts := make([]relation, len(tables))
	for i, t := range tables {
		parts[i] = scanTable(t, r)
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	return concatenate(parts, r, widenOrSpell)
}

// findTables returns each table once, in the order written, and those of a pattern by name.
func (b *binder) findTables(names []ast.Word) ([]*catalog.Table, error) {
	var found []*catalog.Table
	for _, name := range names {
		known := scope.IsPattern(name.Text)
		first := len(found)
		for _, t := range b.tables {
			_, matches := scope.Wildcards(name.Text, t.Name)
			known = known || matches
			if matches && !slices.Contains(found, t) {
				found = append(found, t)
			}
		}
		slices.SortFunc(found[first:], func(t, u *catalog.Table) int { return strings.Compare(t.Name, u.Name) })
		if !known {
			return nil, advice.UnknownTable(name, b.tables)
		}
	}
	if len(found) == 0 {
		return nil, advice.UnknownTable(names[0], b.tables)
	}
	return found, nil
}

// qualifyComputed lets the source's names stand before the fields that commands have added.
func (r *relation) qualifyComputed() {
	r.Fields = slices.Clone(r.Fields)
	for i, f := range r.Fields {
		if len(f.Qualifiers) == 0 && len(r.origin.Fields) > 0 {
			r.Fields[i].Qualifiers = r.origin.Fields[0].Qualifiers
		}
	}
}

var metadataFields = []struct {
	name     string
	position int
}{{"_id", plan.IDField}, {"_index", plan.IndexField}}

func scanTable(t *catalog.Table, r relation) relation {
	scan := &plan.Scan{At: plan.At(r.Span), Table: t, Output: make([]*plan.Column, 0, len(t.Fields)), Fields: make([]int, 0, len(t.Fields))}
	add := func(name string, of *types.Type, position int) {
		scan.Output, scan.Fields = append(scan.Output, &plan.Column{Name: name, T: of}), append(scan.Fields, position)
	}
	for i, f := range t.Fields {
		add(f.Name, f.Type, i)
	}
	for _, meta := range metadataFields {
		if r.mentions(meta.name) && !slices.ContainsFunc(t.Fields, func(f types.Field) bool { return f.Name == meta.name }) {
			add(meta.name, types.String, meta.position)
		}
	}
	r.start(scan)
	qualifiers := []string{t.Name}
	for i := range r.Fields {
		f := &r.Fields[i]
		f.Qualifiers, f.MultiFields, f.Hidden = qualifiers, t.MultiFields, i >= len(t.Fields)
	}
	return r
}

// mentions reports whether a word occurs in the query. It keeps metadata out of all other plans.
func (b *binder) mentions(word string) bool {
	return strings.Contains(b.Query.Text, word) && slices.Contains(wordsOf(b.Query.Text), word)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}
