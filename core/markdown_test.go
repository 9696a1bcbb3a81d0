package core_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ppl-playground/core"
)

func markdownTable(t *testing.T, result *core.Result) string {
	escape := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "`", "\\`", `\`, `\\`, "\n", "<br>").Replace
	rows := [][]string{nil, slices.Repeat([]string{"---"}, len(result.Schema))}
	for _, column := range result.Schema {
		rows[0] = append(rows[0], escape(column.Name))
	}
	for _, row := range cells(t, result) {
		texts := make([]string, len(row))
		for i, cell := range row {
			if texts[i] = string(cell); cell[0] == '"' {
				require.NoError(t, json.Unmarshal(cell, &texts[i]))
			}
			texts[i] = escape(texts[i])
		}
		rows = append(rows, texts)
	}
	return strings.Join(aligned(rows), "\n") + "\n"
}
