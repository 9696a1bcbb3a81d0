package export_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ppl-playground/core"
	"ppl-playground/core/export"
)

var python = flag.String("python", "", "a Python with datafusion and pyspark; ./build.sh test-backends installs one")

// atScale are run on a table of 400,000 rows. Its sort key has few values, so ties decide most of the order.
var atScale = []string{
	`source=big | sort - price | fields item, price | addcoltotals price label='Grand total' labelfield='note'`,
	`source=big | sort price | reverse | fields item, price`,
	`source=big | fields item, price | addtotals col=true price labelfield='note' | reverse`,
}

// backendCase is what testdata/backends.py reads.
type backendCase struct {
	PPL     string
	Exports map[string][]byte
	Want    *core.Result
}

// TestBackends runs the exports on DataFusion and Spark, and compares their rows with ours.
func TestBackends(t *testing.T) {
	if *python == "" {
		t.Skip("./build.sh test-backends runs this")
	}
	folder, tables := t.TempDir(), numberedTables(t)
	tables["big"] = bigTable()
	for name, lines := range tables {
		scatter(t, filepath.Join(folder, name), lines)
	}
	engine := engineWith(t, tables)
	prepare := func(q portable) backendCase {
		want, err := engine.Query(t.Context(), q.ppl, core.Options{SizeLimit: new(0), Now: pinned})
		require.NoError(t, err, q.ppl)
		c := backendCase{q.ppl, map[string][]byte{}, want}
		for _, to := range q.targets {
			result, err := export.Query(t.Context(), engine, q.ppl, byLine(to))
			require.NoError(t, err, q.ppl)
			if c.Exports[to] = result.Binary; result.Binary == nil {
				c.Exports[to] = []byte(result.Text)
			}
		}
		return c
	}
	var cases struct{ Samples, AtScale []backendCase }
	for _, q := range portables(t) {
		cases.Samples = append(cases.Samples, prepare(q))
	}
	for _, ppl := range atScale {
		cases.AtScale = append(cases.AtScale, prepare(portable{ppl, targets}))
	}
	encoded, err := json.Marshal(cases)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "cases.json"), encoded, 0o600))

	check := exec.CommandContext(t.Context(), *python, slices.Concat([]string{"-B", "testdata/backends.py", folder}, flag.Args())...)
	check.Stdout, check.Stderr = os.Stdout, os.Stderr
	require.NoError(t, check.Run())
}

func bigTable() (lines [][]byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for i, item := range random.Perm(400_000) {
		lines = append(lines, fmt.Appendf(nil, "{\"line\":%d,\"item\":%d,\"price\":%d}\n", i+1, item, random.IntN(100)))
	}
	return lines
}

// scatter shuffles the rows over eight files, so that no engine gets their order right by luck.
func scatter(t *testing.T, folder string, lines [][]byte) {
	lines = slices.Clone(lines)
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	require.NoError(t, os.Mkdir(folder, 0o700))
	for i := range 8 {
		part := bytes.Join(lines[i*len(lines)/8:(i+1)*len(lines)/8], nil)
		require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("part-%d.ndjson", i)), part, 0o600))
	}
}
