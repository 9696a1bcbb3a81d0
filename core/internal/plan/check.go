package plan

import (
	"context"
	"fmt"
	"slices"
)

// Check fails if a node uses a column that no input has, or gives one twice.
func (p *Plan) Check(ctx context.Context) error {
	nodes, _ := Walk(p.Root)
	for _, n := range nodes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if missing := firstMissing(n.Uses(), n.Inputs()...); missing != nil {
			return fmt.Errorf("%T uses %s, which its inputs lack", n, missing)
		}
		if hasRepeats(n.Columns()) {
			return fmt.Errorf("%T gives a column twice", n)
		}
	}
	if missing := firstMissing(p.Outputs(), p.Root); missing != nil {
		return fmt.Errorf("the plan lacks its output %s", missing)
	}
	return nil
}

func hasRepeats(columns []*Column) bool {
	var seen Index[*Column]
	return slices.ContainsFunc(columns, func(column *Column) bool { return !seen.Add(column) })
}

func firstMissing(wanted []*Column, from ...Node) *Column {
	if len(wanted) == 0 {
		return nil
	}
	var given []*Column
	for _, n := range from {
		given = append(given, n.Columns()...)
	}
	available := Positions(given)
	for _, column := range wanted {
		if !available.Has(column) && !column.Outer {
			return column
		}
	}
	return nil
}
