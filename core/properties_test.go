package core_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"ppl-playground/core"
)

// requireRows allows floats the difference that the order of addition may make.
func requireRows(t require.TestingT, want, got [][]any, context string) {
	require.Len(t, got, len(want), context)
	for i := range want {
		require.True(t, slices.EqualFunc(want[i], got[i], func(a, b any) bool {
			x, _ := a.(float64)
			y, isFloat := b.(float64)
			return isFloat && a != nil && math.Abs(x-y) <= 1e-9*max(math.Abs(x), 1) || fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b)
		}), "%s\nrow %d: want %v, got %v", context, i, want[i], got[i])
	}
}

func TestSettingsChangeNoAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomPipeline(t)
		want := p.run("", pinned)
		for name, options := range settings {
			got := p.run("", options)
			require.Equal(t, want.Schema, got.Schema, p.text)
			require.Equal(t, want.SummaryRows, got.SummaryRows, p.text)
			requireRows(t, want.Rows(), got.Rows(), name+": "+p.text)
		}
	})
}

// Explain checks the plan after each rule, where a query checks only the last.
func TestEveryStepOfTheOptimizerIsASoundPlan(t *testing.T) {
	explain := func(t *rapid.T, engine *core.Engine, ppl string) {
		_, err := engine.Explain(t.Context(), ppl, pinned)
		if failure, ok := errors.AsType[*core.Error](err); ok {
			require.Equal(t, 400, failure.Status, "%s: %s", ppl, failure.Message)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p := randomPipeline(t)
		explain(t, p.engine, p.text)
		explain(t, largeEngine(), largeQuery(t))
	})
}

func TestReverseIsTheExactInverse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomPipeline(t)
		want := p.run("", pinned).Rows()
		requireRows(t, want, p.run(" | reverse | reverse", pinned).Rows(), p.text)
		slices.Reverse(want)
		requireRows(t, want, p.run(" | reverse", pinned).Rows(), p.text)
		requireRows(t, want[:min(3, len(want))], p.run(" | reverse | head 3", pinned).Rows(), p.text)
	})
}

func TestSummaryRowIsLastAndHoldsTheSums(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomPipeline(t)
		before := p.run("", pinned)
		want := append(before.Rows(), columnSums(before))
		for _, options := range []core.Options{pinned, settings["all the above"]} {
			got := p.run(" | addcoltotals", options)
			requireRows(t, want, got.Rows(), p.text)
			require.Equal(t, append(before.SummaryRows, before.Size), got.SummaryRows, p.text)
		}
	})
}

func columnSums(result *core.Result) []any {
	sums := make([]any, len(result.Schema))
	for _, row := range result.Rows() {
		for i, cell := range row {
			switch cell := cell.(type) {
			case int64:
				sum, _ := sums[i].(int64)
				sums[i] = sum + cell
			case float64:
				sum, _ := sums[i].(float64)
				sums[i] = sum + cell
			}
		}
	}
	return sums
}

func TestTrueFalseAndNullRowsAddUpToTheTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomPipeline(t)
		condition, ok := p.fill("$cond", 0)
		if whole := *p; !ok || !whole.try(p.text+" | eval tested = "+condition) {
			t.Skip()
		}
		var parts [][]any
		for _, test := range []string{"%s", "not (%s)", "isnull(%s)"} {
			parts = append(parts, p.run(" | where "+fmt.Sprintf(test, condition), pinned).Rows()...)
		}
		whole, byText := p.run("", pinned).Rows(), func(a, b []any) int { return strings.Compare(fmt.Sprintf("%v", a), fmt.Sprintf("%v", b)) }
		slices.SortStableFunc(whole, byText)
		slices.SortStableFunc(parts, byText)
		requireRows(t, whole, parts, p.text+" | where "+condition)
	})
}
