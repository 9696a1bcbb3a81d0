package core_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core"
	"ppl-playground/core/internal/syntax"
)

// TestMain seeds the properties. Pass -rapid.seed and -rapid.checks to search further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

const randomMapping = `{"properties": {
	"id": {"type": "long"}, "n": {"type": "integer"}, "wide": {"type": "long"}, "x": {"type": "double"}, "ok": {"type": "boolean"},
	"k": {"type": "keyword"}, "text": {"type": "keyword"}, "@timestamp": {"type": "date"}}}`

// randomFile has nulls and ties in every column but id. Its floats add up exactly in any order.
func randomFile(seed uint64, rows int) string {
	dice := rand.New(rand.NewPCG(seed, 0))
	var file strings.Builder
	for id := range rows {
		fmt.Fprintf(&file, `{"id":%d`, id)
		for _, member := range []string{
			fmt.Sprintf(`"n":%d`, dice.IntN(9)-3),
			fmt.Sprintf(`"wide":%d`, int64(dice.IntN(40)-20)*1_000_000_007),
			fmt.Sprintf(`"x":%g`, float64(dice.IntN(60)-20)/4),
			fmt.Sprintf(`"ok":%t`, dice.IntN(2) == 0),
			fmt.Sprintf(`"k":"%c"`, 'a'+dice.IntN(4)),
			fmt.Sprintf(`"text":"%c%d é%d"`, 'a'+dice.IntN(3), dice.IntN(5), dice.IntN(rows*4)),
			fmt.Sprintf(`"@timestamp":"2025-03-0%dT%02d:30:00Z"`, 1+dice.IntN(2), dice.IntN(24)),
		} {
			if dice.IntN(7) > 0 {
				file.WriteString("," + member)
			}
		}
		file.WriteString("}\n")
	}
	return file.String()
}

// randomEngine has a table t, which is sometimes long enough to reach the kernels, and a short one u.
func randomEngine(t *rapid.T) *core.Engine {
	engine, seed := core.New(), rapid.Uint64().Draw(t, "data")
	rows := rapid.OneOf(rapid.IntRange(1, 25), rapid.IntRange(1, 25), rapid.IntRange(300, 1500)).Draw(t, "rows")
	for name, file := range map[string]string{"t": randomFile(seed, rows), "u": randomFile(seed+1, 6)} {
		_, err := engine.Load(context.Background(), name, strings.NewReader(file), core.LoadOptions{Mapping: []byte(randomMapping)})
		require.NoError(t, err)
	}
	return engine
}

// Templates have placeholders: for a field of any simple type, or a number, string or time field;
// for a condition, numeric value, or aggregation; for a count, a boolean and a new name.
var (
	randomCommands = []string{
		"where $cond", "where $cond", "eval $new = $value", "eval $new = if($cond, $str, 'z')", "eval $new = $cond",
		"fields $any, $num, $str", "fields - $any", "rename $any as $new",
		"sort $any", "sort - $any, $any", "sort $count - $num", "head $count", "head $count from $count", "reverse", "reverse",
		"dedup $any", "dedup $count $any, $any keepempty=$bool", "dedup $any consecutive=true",
		"stats $agg as $new, $agg as $new by $any", "stats $agg as $new", "stats bucket_nullable=$bool $agg as $new by $str, $num",
		"streamstats $agg as $new", "streamstats window=$count current=$bool global=$bool $agg as $new by $any",
		"$kind join right=$new on $num = n u", "$kind join max=$count on $str = k and $value <= wide u", "$kind join on $num < u.x and u.ok and ($cond) u",
		"join type=$kind overwrite=$bool k u", "lookup u k as $str append n, x as $new", "union u", "append [source=u | where ok]",
		"appendpipe [where $cond]", "appendpipe [stats $agg as $new]", "appendcol override=$bool [where ok | fields n, text]",
		"graphlookup u start=$num edge=n-->id maxDepth=$count as $new", "where $test", "where not $test", "eval $new = $test", "eval $new = $scalar",
		"eventstats $agg as $new by $any", "streamstats reset_before=$cond $agg as $new", "top $count $any by $any", "rare $any",
		"bin $num span=2", "bin $time span=6h", "stats $agg as $new by span($time, 5h)", "timechart timefield=$time span=6h limit=2 $agg by $str",
		"chart $agg over $any by $any", "trendline sort $any sma(2, $num) as $new", "transpose 3", "xyseries $num $str in ('a', 'b') $num",
		"regex $str='[ab]\\d|c'", "rex field=$str '(?<$new>[a-c][0-9]) '", "rex field=$str 'é(?<$new>\\d+)'", "parse $str '(?<$new>.)(.*)'",
		"replace 'a*' with 'z*' in $str", "fillnull with 0 in $num", "convert num($str) as $new", "foreach $num [eval <<FIELD>> = <<FIELD>> + 1]",
		"eval parts = split($str, ' ') | mvexpand parts", "fields $any, $str | mvcombine $str", "eval j = json_object('a', $num) | spath input=j a | fields - j",
		"addcoltotals", "addcoltotals $num labelfield=$new", "addtotals col=$bool fieldname=$new",
	}
	randomParts = map[string][]string{
		"$cond": {
			"$num > $count", "$value <= $num", "$num between -1 and 3", "$num in (0, 1, 2)", "$str = 'a'", "$str >= 'b'", "isnull($any)",
			"not ($cond)", "($cond) or ($cond)", "($cond) and ($cond)", "$time < '2025-03-02 00:00:00'",
			"like($str, '%1 é%')", "match($str, 'a1')", "$str != $str",
		},
		"$value": {
			"$num", "$num + $num", "$num * 2 - $count", "$num / $num", "$num % 3", "coalesce($num, 0)", "if($cond, $num, $count)",
			"floor($num / 3.0)", "abs($num)", "case($cond, 1, $cond, $num else 2)", "length($str)", "hour($time)",
		},
		"$agg":  {"count()", "count($any)", "sum($value)", "avg($num)", "min($any)", "max($num)", "dc($any)", "median($num)", "first($any)"},
		"$kind": {"inner", "left", "right", "full", "semi", "anti"},
		"$test": {"exists [$inner]", "$num in [$inner | fields m]", "($num, $str) in [$inner | fields m, s]"},
		"$scalar": {
			"[$inner | stats count()]", "[$inner | stats sum(m * 2) as total | eval total = total + 1]", "[$inner | sort m | head 1 | fields s]",
			"[$inner | stats max(m) as most by s | head 1 | fields most]",
		},
		"$inner": {"source=u | eval m = n, s = k | fields m, s | where $link"},
		"$link":  {"m > 0", "m = $num", "s = $str and m != $num", "s = $str and m + 1 > 0", "m < $num or s = $str", "m = $num and $str = 'a'"},
		"$count": {"1", "2", "3", "7", "400"},
		"$bool":  {"true", "false"},
	}
	fieldTypes = map[string]string{
		"$num": "int bigint double", "$str": "string", "$time": "timestamp", "$any": "int bigint double string boolean timestamp",
	}
)

// pipeline grows a valid query, asking the engine which fields there are at each stage.
type pipeline struct {
	*rapid.T
	engine *core.Engine
	text   string
	schema []core.Column
	names  int
}

func randomPipeline(t *rapid.T) *pipeline { return pipelineOn(t, randomEngine(t)) }

func pipelineOn(t *rapid.T, engine *core.Engine) *pipeline {
	p := &pipeline{T: t, engine: engine}
	require.True(t, p.try("source=t"))
	for range rapid.IntRange(0, 6).Draw(t, "commands") {
		if command, ok := p.fill(p.pick(randomCommands), 0); ok {
			p.try(p.text + " | " + command)
		}
	}
	return p
}

// try moves on to a query unless it fails, as one that overflows or drops every field does.
func (p *pipeline) try(ppl string) bool {
	result, err := p.engine.Query(context.Background(), ppl, core.Options{Optimize: new(false)})
	if err != nil {
		require.Equal(p, 400, err.(*core.Error).Status, "%s: %v", ppl, err)
		require.NotEqual(p, "SyntaxCheckException", err.(*core.Error).Type, "%s: %v", ppl, err)
		return false
	}
	if len(result.Schema) > 0 && !result.Truncated {
		p.text, p.schema = ppl, result.Schema
	}
	return true
}

// pick is uniform, where rapid's own choices favour the first.
func (p *pipeline) pick(choices []string) string {
	return choices[rand.NewPCG(rapid.Uint64().Draw(p.T, "choice"), uint64(len(p.text))).Uint64()%uint64(len(choices))]
}

var placeholder = regexp.MustCompile(`\$[a-z]+`)

// fill reports false if a template needs a kind of field that is not there.
func (p *pipeline) fill(template string, depth int) (_ string, ok bool) {
	ok = depth < 4
	return placeholder.ReplaceAllStringFunc(template, func(name string) string {
		if name == "$new" {
			p.names++
			return fmt.Sprint("v", p.names)
		}
		choices := slices.Clone(randomParts[name])
		for _, column := range p.schema {
			if slices.Contains(strings.Fields(fieldTypes[name]), column.Type) {
				choices = append(choices, syntax.QuoteField(column.Name))
			}
		}
		var text string
		if ok = ok && len(choices) > 0; ok {
			text, ok = p.fill(p.pick(choices), depth+1)
		}
		return text
	}), ok
}

func (p *pipeline) run(suffix string, options core.Options) *core.Result {
	options.SizeLimit = new(0)
	result, err := p.engine.Query(context.Background(), p.text+suffix, options)
	require.NoError(p, err, p.text+suffix)
	return result
}
