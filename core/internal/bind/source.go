package bind

import (
	"slices"
	"strings"
	"unicode"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/table"
	"ppl-playground/core/internal/types"
)

// read starts the relation with the rows of a dataset.
func (r *relation) read(from ast.Dataset) error {
	i := slices.IndexFunc(r.tables, func(t *table.Table) bool { return t.Name == from.Tables[0].Text })
	if i < 0 {
		return r.unknownTable(from.Tables[0])
	}
	r.scan(r.tables[i])
	return nil
}

var metadataFields = []struct {
	name     string
	position int
}{{"_id", plan.IDField}, {"_index", plan.IndexField}}

func (r *relation) scan(t *table.Table) {
	scan := &plan.Scan{At: plan.At(r.span), Table: t}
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
	for i := range r.fields {
		f := &r.fields[i]
		f.qualifiers, f.variants, f.hidden = []string{t.Name}, t.MultiFields, i >= len(t.Fields)
	}
}

// mentions reports whether a word occurs in the query. It keeps metadata out of all other plans.
func (b *binder) mentions(word string) bool {
	isSeparator := func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return strings.Contains(b.query.Text, word) && slices.Contains(strings.FieldsFunc(b.query.Text, isSeparator), word)
}
