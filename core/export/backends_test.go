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

var (
	python    = flag.String("python", "", "a Python with datafusion and pyspark; ./build.sh test-backends installs one")
	pipelines = flag.Int("pipelines", 20, "how many random pipelines to run besides testdata/queries.txt")
)

// atScale are run on a table of 400,000 rows. Its sort key has few values, so ties decide most of the order.
var atScale = []string{
	`source=big | sort - price | fields item, price | addcoltotals price label='Grand total' labelfield='note'`,
	`source=big | sort price | reverse | fields item, price`,
	`source=big | fields item, price | addtotals col=true price labelfield='note' | reverse`,
}

// orderless are exported with no field to order by. They must still run, and any order of rows gives their answers.
var orderless = []string{
	`source=accounts | dedup state | stats count()`,
	`source=accounts | streamstats count() as n | stats max(n)`,
	`source=accounts | head 9 | reverse | eval one = 1 | stats first(one), count()`,
	`source=accounts | eval one = 1 | fields one | addcoltotals labelfield='note'`,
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
	prepare := func(q portable, orderBy ...string) backendCase {
		want, err := engine.Query(t.Context(), q.ppl, core.Options{SizeLimit: new(0), Now: pinned})
		require.NoError(t, err, q.ppl)
		c := backendCase{q.ppl, map[string][]byte{}, want}
		for _, to := range q.targets {
			result, err := export.Query(t.Context(), engine, q.ppl, export.Options{To: to, OrderBy: orderBy, Now: pinned})
			require.NoError(t, err, q.ppl)
			if c.Exports[to] = result.Binary; result.Binary == nil {
				c.Exports[to] = []byte(result.Text)
			}
		}
		return c
	}
	cases := struct{ Samples, AtScale []backendCase }{AtScale: []backendCase{}}
	for _, q := range slices.Concat(portables(t), randomPipelines(*pipelines)) {
		cases.Samples = append(cases.Samples, prepare(q, "line"))
	}
	for _, ppl := range orderless {
		cases.Samples = append(cases.Samples, prepare(portable{ppl, targets}))
	}
	if !testing.Short() {
		for _, ppl := range atScale {
			cases.AtScale = append(cases.AtScale, prepare(portable{ppl, targets}, "line"))
		}
	}
	encoded, err := json.Marshal(cases)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "cases.json"), encoded, 0o600))

	check := exec.CommandContext(t.Context(), *python, slices.Concat([]string{"-B", "testdata/backends.py", folder}, flag.Args())...)
	check.Stdout, check.Stderr = os.Stdout, os.Stderr
	require.NoError(t, check.Run())
}

// steps all keep the fields name, age and level, so they can follow each other in any way.
var steps = []string{
	"where age > 35", "where level = 'Senior'", "where isnotnull(name)", "eval age = age % 7 * 9", "eval level = 'Senior'",
	"sort age", "sort - level, age", "sort - name", "reverse", "head 40", "head 20 from 3", "dedup age", "dedup 2 level",
	"addcoltotals labelfield='name'", "addcoltotals", "stats max(name) as name, sum(age) as age by level",
	"stats first(name) as name, last(level) as level by age", "eventstats max(age) as age by level",
	"streamstats sum(age) as age by level", "streamstats window=2 count() as age",
	"append [ source=employees | sort - salary | head 9 | fields name, age, level ]",
	"where age in [ source=accounts | head 25 | fields age ]", "where age not in [ source=accounts | head 9 | fields age ]",
	"left join left=l right=r on l.age = r.years [ source=accounts | head 30 | eval years = age | fields years, city ] | eval name = coalesce(city, name) | fields name, age, level",
}

// randomPipelines finds the shapes that an engine plans wrongly, which single commands do not show.
func randomPipelines(count int) (queries []portable) {
	random := rand.New(rand.NewPCG(5, 6))
	for range count {
		ppl := "source=employees | fields name, age, level"
		for range 2 + random.IntN(4) {
			ppl += " | " + steps[random.IntN(len(steps))]
		}
		queries = append(queries, portable{ppl, targets})
	}
	return queries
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
