package export_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ppl-playground/core"
	"ppl-playground/core/export"
	"ppl-playground/samples"
)

var (
	targets = []string{"spark", "datafusion", "substrait"}
	pinned  = time.Date(2025, 3, 18, 18, 30, 45, 0, time.UTC)
)

// oddTypes are those of testdata/odd.ndjson that inference would not give.
var oddTypes = map[string]string{"small": "integer", "tiny": "byte", "ratio": "float", "digits": "keyword", "host": "ip"}

func read(t *testing.T, path string) []byte {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

// numberedTables returns the samples and a table of awkward names and values, each row with its "line".
func numberedTables(t *testing.T) map[string][][]byte {
	files := map[string][]byte{"odd-rows": read(t, "testdata/odd.ndjson")}
	for _, name := range samples.Names {
		files[name] = samples.NDJSON(name)
	}
	tables := map[string][][]byte{}
	for name, file := range files {
		for line := range bytes.Lines(file) {
			tables[name] = append(tables[name], fmt.Appendf(nil, `{"line":%d,%s`, len(tables[name])+1, line[1:]))
		}
	}
	return tables
}

func engineWith(t *testing.T, tables map[string][][]byte) *core.Engine {
	engine := core.New()
	for name, lines := range tables {
		var options core.LoadOptions
		if name == "odd-rows" {
			options.Types = oddTypes
		}
		_, err := engine.Load(t.Context(), name, bytes.NewReader(bytes.Join(lines, nil)), options)
		require.NoError(t, err)
	}
	return engine
}

func byLine(to string) export.Options {
	return export.Options{To: to, OrderBy: []string{"line"}, Now: pinned}
}

// portable is a query that must give our rows on its targets.
type portable struct {
	ppl     string
	targets []string
}

// portables reads testdata/queries.txt: a query to a line, perhaps after the only targets that take it.
func portables(t *testing.T) (queries []portable) {
	for line := range strings.Lines(string(read(t, "testdata/queries.txt"))) {
		q := portable{strings.TrimSpace(line), targets}
		if only, ppl, limited := strings.Cut(q.ppl, " only: "); limited {
			q = portable{ppl, strings.Fields(only)}
		}
		if q.ppl != "" && q.ppl[0] != '#' {
			queries = append(queries, q)
		}
	}
	return queries
}
