package scope

import (
	"slices"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

// Field is a column that the query can name.
type Field struct {
	*plan.Column
	Qualifiers  []string               // names of its table, as in `accounts.age`
	Open        bool                   // stands for columns that only a run can settle; its name is their pattern
	Hidden      bool                   // left out unless named, as `_id` is
	MultiFields map[string]*types.Type // of its table, such as `name.keyword`
	Prefix      string                 // what a join put before its name, as the other side has that name too
}

func (f Field) paths() []types.Field { return types.Field{Name: f.Name, Type: f.T}.Paths() }

// Fields is a list of fields. No method but Set changes it: each returns a new one.
type Fields []Field

// FieldsOf names each column by its label.
func FieldsOf(columns ...*plan.Column) Fields {
	fields := make(Fields, len(columns))
	for i, column := range columns {
		fields[i].Column = column
	}
	return fields
}

// Columns returns the column of each field.
func (fields Fields) Columns() []*plan.Column {
	columns := make([]*plan.Column, len(fields))
	for i, f := range fields {
		columns[i] = f.Column
	}
	return columns
}

// Without returns the fields that fail a test.
func (fields Fields) Without(dropped func(Field) bool) Fields {
	return slices.DeleteFunc(slices.Clone(fields), dropped)
}

// Except returns the fields whose names the others lack.
func (fields Fields) Except(others Fields) Fields {
	taken := others.ByName()
	return fields.Without(func(f Field) bool { return taken[f.Name] != nil })
}

// Visible returns the fields that a result would show.
func (fields Fields) Visible() Fields { return fields.Without(func(f Field) bool { return f.Hidden }) }

// VisibleColumns returns the columns of those fields. Every stage asks, so it copies none of them.
func (fields Fields) VisibleColumns() []*plan.Column {
	columns := make([]*plan.Column, 0, len(fields))
	for i := range fields {
		if !fields[i].Hidden {
			columns = append(columns, fields[i].Column)
		}
	}
	return columns
}

// Names lists the visible fields.
func (fields Fields) Names() []string {
	var names []string
	for _, f := range fields.Visible() {
		names = append(names, f.Name)
	}
	return names
}

// Paths lists the visible fields, each followed by the dotted names of its members.
func (fields Fields) Paths() []string {
	var paths []string
	for _, f := range fields.Visible() {
		for _, path := range f.paths() {
			paths = append(paths, path.Name)
		}
	}
	return paths
}

// HasName reports whether a field, visible or not, has just that name.
func (fields Fields) HasName(name string) bool {
	return fields.index(name) >= 0
}

// index is the inner loop of binding a wide table, so it copies no field and calls nothing.
func (fields Fields) index(name string) int {
	for i := range fields {
		if fields[i].Name == name {
			return i
		}
	}
	return -1
}

// Position returns the index of the visible field with just that name, or -1.
func (fields Fields) Position(name string) int {
	for i := range fields {
		if fields[i].Name == name && !fields[i].Hidden {
			return i
		}
	}
	return -1
}

// With returns the fields with new columns: each in the place of the field of its name, or else last.
func (fields Fields) With(columns ...*plan.Column) Fields {
	updated := slices.Clone(fields)
	for _, column := range columns {
		updated.Set(column)
	}
	return updated
}

// Set is With for a list that nothing else refers to, which it changes.
func (fields *Fields) Set(column *plan.Column) {
	i := fields.index(column.Name)
	if i >= 0 { // only then can a hidden field have the name
		*fields = slices.DeleteFunc(*fields, func(f Field) bool { return f.Hidden && f.Name == column.Name })
		i = fields.index(column.Name)
	}
	if i >= 0 {
		(*fields)[i] = Field{Column: column, Qualifiers: (*fields)[i].Qualifiers}
	} else {
		*fields = append(*fields, Field{Column: column})
	}
}

// ByName maps each name to the column of the first field that has it.
func (fields Fields) ByName() map[string]*plan.Column {
	columns := make(map[string]*plan.Column, len(fields))
	for i := len(fields) - 1; i >= 0; i-- {
		columns[fields[i].Name] = fields[i].Column
	}
	return columns
}

// Qualified lets a name stand before each field's, as in `alias.age`.
func (fields Fields) Qualified(alias string) Fields {
	qualified := slices.Clone(fields)
	for i, f := range fields {
		qualified[i].Qualifiers = append(slices.Clip(f.Qualifiers), alias)
	}
	return qualified
}

// Unqualified ends a name's use before the fields'.
func (fields Fields) Unqualified(alias string) Fields {
	unqualified := slices.Clone(fields)
	for i, f := range fields {
		unqualified[i].Qualifiers = slices.DeleteFunc(slices.Clone(f.Qualifiers), func(q string) bool { return q == alias })
	}
	return unqualified
}
