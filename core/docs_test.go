package core_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ppl-playground/core"
)

var example = regexp.MustCompile("```ppl\n((?:[^\n]*\n)+?)```\n(?:\n(?:\\|.*\n)+)?")

// TestDocs checks the table after each `ppl` fence in the manual.
func TestDocs(t *testing.T) {
	paths, err := filepath.Glob("../docs/commands/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	paths = append(paths, "../docs/nested-data.md")
	engine := withSamples(t)
	for _, path := range paths {
		written, err := os.ReadFile(path)
		require.NoError(t, err)
		want := example.ReplaceAllStringFunc(string(written), func(found string) string {
			ppl := example.FindStringSubmatch(found)[1]
			result, err := engine.Query(t.Context(), ppl, pinned)
			require.NoError(t, err, path)
			return "```ppl\n" + ppl + "```\n\n" + markdownTable(t, result)
		})
		if *rewrite {
			require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
		} else {
			assert.Equal(t, want, string(written), path)
		}
	}
}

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
