package term

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/types"
)

// Tables says what a plan reads: a line for each table, as an SQL comment that holds JSON. The run
// scripts give the files' columns these types, since JSON has none and Parquet's may differ.
func (l *Lowering) Tables(root plan.Node) string {
	var names []string
	read := map[string][]types.Field{}
	nodes, _ := plan.Walk(root)
	for _, n := range slices.Backward(nodes) {
		scan, ok := n.(*plan.Scan)
		if !ok {
			continue
		}
		name := scan.Table.Name
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		for _, field := range l.Fields(scan) {
			if !slices.Contains(read[name], field) {
				read[name] = append(read[name], field)
			}
		}
	}
	var lines strings.Builder
	for _, name := range names {
		fmt.Fprintf(&lines, "-- Table %s: %s\n", jsonText(name), jsonType(types.StructOf(read[name]...)))
	}
	return lines.String()
}

// Fields returns the field behind each column of a scan. One that only counts rows gets a field to read.
func (l *Lowering) Fields(scan *plan.Scan) []types.Field {
	var fields []types.Field
	for i, position := range scan.Fields {
		field := types.Field{Name: scan.Output[i].Name, Type: scan.Output[i].T}
		if position < 0 {
			l.Refuse(scan.Span(), "the field "+field.Name, "files have no such metadata")
		} else if !isStorable(field.Type) {
			l.Refuse(scan.Span(), "the field "+field.Name+", of type "+typeName(field.Type)+",", "leave it out with fields")
		}
		fields = append(fields, field)
	}
	if i := slices.IndexFunc(scan.Table.Fields, func(f types.Field) bool { return isStorable(f.Type) }); len(fields) == 0 && i >= 0 {
		return scan.Table.Fields[i : i+1]
	}
	return fields
}

func jsonType(t *types.Type) string {
	switch t.Kind {
	case types.ArrayKind:
		return "[" + jsonType(t.Elem) + "]"
	case types.StructKind, types.GeoPointKind:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = jsonText(field.Name) + ": " + jsonType(field.Type)
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return jsonText(strings.ToLower(Spark.TypeName(t)))
}

func jsonText(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return strings.ReplaceAll(string(quoted), sparkVariable, `\u0024{`)
}
