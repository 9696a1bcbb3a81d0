package core_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core"
	"ppl-playground/core/internal/catalog"
)

const largeRows = 4*catalog.BlockRows + 77

// largeEngine has a table of several blocks. Some columns rise with the row, so that blocks can be
// skipped, and some have so many values that grouping must hash them. Nulls come in stretches.
var largeEngine = sync.OnceValue(func() *core.Engine {
	dice, start := rand.New(rand.NewPCG(1, 0)), time.Date(2025, 3, 1, 0, 0, 0, 0, time.UTC)
	var file strings.Builder
	for id := range largeRows {
		fmt.Fprintf(&file, `{"id":%d`, id)
		moment := start.Add(time.Duration(id/3) * time.Minute)
		for i, member := range []string{
			fmt.Sprintf(`"n":%d`, dice.IntN(5)),
			fmt.Sprintf(`"step":%d`, id/catalog.BlockRows),
			fmt.Sprintf(`"wide":%d`, int64(dice.IntN(9000)-4000)*1_000_000_007),
			fmt.Sprintf(`"x":%g`, float64(largeRows/2-id+dice.IntN(3))/4),
			fmt.Sprintf(`"ok":%t`, id > 9000 || dice.IntN(2) == 0),
			fmt.Sprintf(`"host":"h%d"`, id/3000),
			fmt.Sprintf(`"url":"http://Site.example/%d/é"`, dice.IntN(3000)),
			fmt.Sprintf(`"text":"request %d of %s%d"`, dice.IntN(40), []string{"", "É", "user "}[dice.IntN(2+id/9000)], dice.IntN(largeRows)),
			fmt.Sprintf(`"@timestamp":%q`, moment.Format(time.RFC3339)),
			fmt.Sprintf(`"precise":%q`, moment.Add(time.Duration(id%3)).Format(time.RFC3339Nano)),
			fmt.Sprintf(`"o":{"m":%d}`, id/100),
		} {
			if nullShare := []float64{0, 0.2, 0, 0, 1, 0, 0}[(i+id/catalog.BlockRows)%7]; dice.Float64() >= nullShare {
				file.WriteString("," + member)
			}
		}
		file.WriteString("}\n")
	}
	engine := core.New()
	mapping := `{"properties": {"precise": {"type": "date_nanos"}, "host": {"type": "keyword"}, "url": {"type": "keyword"}, "text": {"type": "keyword"}}}`
	if _, err := engine.Load(context.Background(), "t", strings.NewReader(file.String()), core.LoadOptions{Mapping: []byte(mapping)}); err != nil {
		panic(err)
	}
	return engine
})

// largeParts are templates like randomParts, whose constants fall on and beside the edges of blocks.
var largeParts = map[string][]string{
	"$query": {"$end", "where $cond | $end", "where $cond | $end", "where $cond and $cond | $end", "where $cond | reverse | $end", "$joined | $check", "$joined | $check"},
	"$joined": {
		"where id < 3000 and $cond | $kind join on $link $right", "where id < 9000 and $cond | $kind join on $link $right", "where $cond | join on $link $right | $kind join on $relink $third",
		"where $cond | $kind join on $link $right | join on $relink $third", "where id < 300 | $kind join on (id = j and $cond) or (text = u and k > 1) $right",
		"where id < 300 | $kind join on (id = j and n = 1 and k > 2) or (id = j and n = 2 and k < 2) $right", "where id % 800 = 1 | where exists [$rows | where $link]",
		"where id < 20 | where exists [$rows | where k = n | dedup v | where j < 99]", "where id < 900 | left join on step = k [$rows | stats avg(j) as mean by k]",
		// The whole table probes a few rows: keys filter it in its scan, beside a condition, or just below the join.
		"$kind join on $probe [$few]", "where $cond | $kind join on $probe [$few]", "eval id = id * 2 | $kind join on $probe [$few]",
		"streamstats count() as seen | $kind join on $probe [$few]", "join on $probe [$few] | join on $relink $third",
	},
	"$kind":   {"inner", "inner", "left", "right", "full", "semi", "anti"},
	"$right":  {"[$rows]"},
	"$rows":   {"source=t | where $cond | eval j = id, k = n, u = text, v = wide | fields j, k, u, v"},
	"$few":    {"source=t | where id % 97 = 3 and $cond | eval j = id, k = n, v = wide, hundred = id / 900 | fields j, k, v, hundred"},
	"$probe":  {"id = j", "wide = v", "o.m = hundred", "o.m = hundred and n = k"},
	"$third":  {"[source=t | where $cond | eval i = id, w = text | fields i, w]"},
	"$link":   {"id = j", "id = j and n = k", "wide = v", "text = u", "o.m = j", "step = j and n != k"},
	"$relink": {"id = i", "text = w", "step = i"},
	"$check":  {"streamstats count() as place | stats count(), sum(place * id)", "head 20"},
	"$end": {
		"stats count(), sum(id)", "stats min($key) as a, max($key) as b", "head 3 | fields id", "$sort | head $k | fields id", "$sort | head $k | fields id", "$sort | reverse | head $k from 2 | fields id",
		"stats $agg as a, $agg as b by $key | head 50", "stats $agg as a, $agg as b, $agg as c, $agg as d, $agg as e by n, ok", "stats count() as c, $agg as a by $key, $key | sort - c | head $k",
		"eval v = $value | stats count() as c, $agg as a by v | sort - c | head $k", "eval v = $value | stats min(v), max(v), dc(v), count(v)",
		"eval v = $value | sort - v | head $k | fields id, v", "stats count() by id, n, step, wide, x, ok, host, url, text | head 9 from 500",
		"eval a = wide + 1, b = 7, c = upper(url) | stats bucket_nullable=$bool count() as k by wide, a, b, url, c | sort - k | head $k",
	},
	"$sort": {"sort $sign $key", "sort $sign $key, $sign $key", "sort $sign n, $sign $key, $sign $key"},
	"$cond": {
		"id $op $edge", "$edge $op id", "id between $edge and $edge", "step $op $small", "x $op $float", "o.m $op $edge / 100", "ok = $bool",
		"host $op $host", "url $op 'http://Site.example/2000/é'", "text $op 'request 3'", "$time $op $moment", "isnull($key)", "isnotnull($key)",
		"step in ($small, $small)", "host in ($host, $host)", "id in (1, 2, 3, 5, 8, 13, 21, 34, $edge, $edge)", "text in ('request 3 of 77', 'b')",
		"like($str, '%1%2%')", "like($str, '%SITE%/7_/%')", "$str $op $str", "length($str) $op 15", "not ($cond)", "($cond) or ($cond)", "not (($cond) and ($cond))",
	},
	"$value": {
		"upper($str)", "lower($str)", "length($str)", "substring($str, $k, $k)", "substring($str, $k)", "left($str, $k)", "right($str, $k)",
		"concat($str, '-', $str)", "locate('e', $str)", "if($cond, $str, 'z')", "case($cond, $str, $cond, $str)", "case($cond, x)", "coalesce($str, $str)",
		"if($cond, host, $host)", "case($cond, $host, $cond, host, $cond, $host)", "coalesce(url, 'http://Site.example/5')", "cast(n as string)", "sqrt(step - 1)",
		"date_format($time, '%d %H')", "abs(x)", "abs(wide)", "floor(x)", "ceil(x)", "sqrt(x)", "year($time) + day($time)", "datediff($time, $moment)", "extract(minute from $time)",
	},
	"$agg": {
		"count($key)", "dc($key)", "min($key)", "max($key)", "sum(n + $small)", "sum(wide - 1)", "avg(x)", "avg(wide)", "first($key)", "last($key)",
	},
	"$key":    {"n", "step", "wide", "x", "ok", "host", "url", "text", "@timestamp", "precise", "o.m"},
	"$str":    {"host", "url", "text"},
	"$time":   {"@timestamp", "precise"},
	"$op":     {"=", "!=", "<", "<=", ">", ">="},
	"$sign":   {"+", "-"},
	"$bool":   {"true", "false"},
	"$k":      {"1", "2", "14", "300"},
	"$small":  {"0", "1", "2", "4", "5"},
	"$edge":   {"0", "4095", "4096", "8191", "8192", "10000", "16460"},
	"$float":  {"0.0", "-1014.5", "1033.75", "9e9"},
	"$host":   {"'h0'", "'h1'", "'h2x'", "'h5'", "''", "'z'"},
	"$moment": {"'2025-03-01 22:45:00'", "'2025-03-02 21:30:00'", "'2025-03-02 21:30:00.000000001'", "'2025-03-03'"},
}

func largeQuery(t *rapid.T) string {
	dice := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))
	ppl := "source=t | $query"
	for strings.Contains(ppl, "$") {
		ppl = placeholder.ReplaceAllStringFunc(ppl, func(name string) string { return largeParts[name][dice.IntN(len(largeParts[name]))] })
	}
	return ppl
}

// requireShortcutsChangeNoAnswer compares a query with its plain form, which reads and sorts all rows, and compares strings as such.
func requireShortcutsChangeNoAnswer(t require.TestingT, ppl string) {
	want, err := largeEngine().Query(context.Background(), ppl, core.Options{Optimize: new(false), Kernels: new(false)})
	if err != nil && strings.Contains(ppl, " by ") && err.(*core.Error).Type == "SemanticCheckException" {
		return // a key is listed twice
	}
	require.NoError(t, err, ppl)
	for _, options := range []core.Options{{}, {BatchSize: 1500}} {
		got, err := largeEngine().Query(context.Background(), ppl, options)
		require.NoError(t, err, ppl)
		requireRows(t, want.Rows(), got.Rows(), ppl)
	}
}

func TestShortcutsChangeNoAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { requireShortcutsChangeNoAnswer(t, largeQuery(t)) })
	// Chance seldom gets to these.
	for _, commands := range []string{
		"eval v = upper(text), w = right(text, 3), l = length(text), p = locate('of', text) | stats dc(v), dc(w), sum(l), sum(p)",
		"eval v = lower(url), d = day(@timestamp) | stats count() by v, d | sort - v | head 3",
		"where id < 900 | join on id = j [source=t | eval j = step | fields j] | stats count()",
		"join on id = j [source=t | eval j = id | fields j] | join on j = i [source=t | where n = 1 | eval i = id | fields i] | stats count(), sum(i)",
		"where like(text, '%1%of%2%') and text > url | stats count()",
		"stats min(id), max(@timestamp), max(host)",
		"streamstats count() as seen | join on wide = v [source=t | head 40 | eval v = wide | fields v] | stats count(), sum(seen)",
		"streamstats count() as seen | where seen > 9 | join on id = j [source=t | head 40 | eval j = id * 7 | fields j] | stats count(), sum(seen)",
		"head 40 | join on id = j [source=t | stats count() as c by id, n | rename id as j, n as k] | fields id, k, c",
		"sort - n | join on id = j [source=t | head 40 | eval j = id * 7 | fields j] | fields id, n",
		"left join on o.m = j and n > k [source=t | head 300 | eval j = id / 3, k = n | fields j, k] | streamstats count() as place | stats count(j), sum(place * id)",
		"full join on id = j and n != k [source=t | where step = 4 | eval j = id + 50, k = n | fields j, k] | streamstats count() as place | stats count(j), sum(place * j)",
		"where id < 400 | where n > [source=t | eval j = id, k = n | fields j, k | where j = id + 1 | stats max(k)] | stats count(), sum(id)",
		"where id < 5000 | where not wide in [source=t | where id > 16000 and isnotnull(wide) | fields wide] | stats count(), sum(id)",
	} {
		requireShortcutsChangeNoAnswer(t, "source=t | "+commands)
	}
}

func TestScansSkipBlocks(t *testing.T) {
	for commands, wantRead := range map[string]int{
		"where id = 5000":                       catalog.BlockRows,
		"where id < 10 or id > 16400":           catalog.BlockRows + 77,
		"where host = 'h0' | reverse":           catalog.BlockRows,
		"where o.m in (1, 2)":                   catalog.BlockRows,
		"where precise < '2025-03-01 00:10:00'": catalog.BlockRows,
		"where isnull(id)":                      0,
		"sort id | head 5":                      catalog.BlockRows,
		"stats min(id), max(id)":                catalog.BlockRows + 77,
		"where id + 1 = 5000":                   largeRows,
	} {
		explained, err := largeEngine().Explain(t.Context(), "source=t | "+commands, core.Options{Analyze: true})
		require.NoError(t, err)
		scan := explained.Physical
		for len(scan.Children) > 0 {
			scan = scan.Children[0]
		}
		require.Equal(t, wantRead, *scan.RowsRead, commands)
		require.Equal(t, wantRead < largeRows, strings.Contains(scan.Detail, fmt.Sprintf("skipped %d rows", largeRows-wantRead)), commands)
	}
}

func TestSumsAreFactoredOnlyWithinSmallBounds(t *testing.T) {
	for measure, want := range map[string]bool{"sum(n + 2)": true, "sum(3 + n)": true, "sum(3 - n)": false, "sum(wide + 1)": false, "sum(x + 1)": false} {
		explained, err := largeEngine().Explain(t.Context(), "source=t | stats "+measure, core.Options{})
		require.NoError(t, err)
		require.Equal(t, want, slices.ContainsFunc(explained.Rules, func(r core.Rule) bool { return r.Name == "FactorSums" }), measure)
	}
}
