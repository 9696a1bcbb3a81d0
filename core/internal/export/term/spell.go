package term

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// sparkVariable starts what Spark replaces before it parses a query, even within quotes.
const sparkVariable = "${"

// keywords are the words that either dialect may take for syntax where a name stands.
var keywords = strings.Fields(`all and anti any apply array as asc asof at authorization between both by case cast ceil check cluster
	collate collation column connect constraint convert create cross cube current_catalog current_date current_schema current_time
	current_timestamp current_user date datetime default desc distinct distribute div else end escape except exclude execute exists
	explain extract false fetch filter floor for foreign format from full global grant group grouping having if ilike in inner
	intersect interval into is join json lambda lateral leading left like limit localtime localtimestamp map match match_recognize
	minus natural not null nulls offset on only or order outer over overlaps overlay partition pivot position prewhere primary
	prior qualify range recursive references regexp returning right rlike rollup row rows sample select semi session_user set
	settings similar some sort start struct substring table tablesample then time timestamp to top trailing trim true try_cast
	union unique unknown unnest unpivot user using value values view when where window with xor`)

// Quote writes a name, in quotes unless it is sure to mean itself without them.
func (target Target) Quote(name string) string {
	isOdd := func(c rune) bool { return c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9') }
	folded, mark := name, `"` // DataFusion would put a bare name in small letters
	if target == Spark {
		folded, mark = strings.ToLower(name), "`"
	}
	if name != "" && name[0] > '9' && len(folded) == len(name) && !strings.ContainsFunc(folded, isOdd) && !slices.Contains(keywords, folded) {
		return name
	}
	return mark + strings.ReplaceAll(name, mark, mark+mark) + mark
}

var sparkEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, sparkVariable, `\u0024{`, "\n", `\n`, "\r", `\r`)

func (target Target) text(s string) string {
	if target == Spark {
		return "'" + sparkEscapes.Replace(s) + "'"
	}
	return "'" + strings.ReplaceAll(s, "'", "''") + "'"
}

// constant spells a literal. One that the dialect has no form for is spelled as text, to be cast.
func (target Target) constant(t *Term) string {
	switch value := t.Value.(type) {
	case bool:
		return strings.ToUpper(strconv.FormatBool(value))
	case string:
		return target.text(value)
	case int64:
		return target.whole(value, t.Type)
	case float64:
		spelled := vector.Format(value, t.Type)
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return target.text(spelled)
		} else if target == Spark {
			return spelled + "D" // or it would be a decimal
		}
		return spelled
	case time.Time:
		spelled := target.text(vector.Format(value, t.Type))
		if t.Type.Kind == types.DateKind || target == Spark {
			return target.TypeName(t.Type) + " " + spelled
		}
		return spelled
	}
	return "NULL"
}

func (target Target) whole(n int64, t *types.Type) string {
	switch {
	case t.Unit == "QUARTER":
		return target.whole(3*n, types.Interval("MONTH"))
	case t.Kind == types.IntervalKind:
		return fmt.Sprintf("INTERVAL '%d %s'", n, strings.ToLower(t.Unit))
	case t.Kind == types.BigIntKind && target == Spark:
		return fmt.Sprintf("%dL", n)
	}
	return strconv.FormatInt(n, 10)
}
