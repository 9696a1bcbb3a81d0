package core_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ppl-playground/core"
)

// withNumbers has a table t whose x runs through 0 to rows-1 in a scrambled order.
func withNumbers(t *testing.T, rows int) *core.Engine {
	var file strings.Builder
	for i := range rows {
		fmt.Fprintf(&file, "{\"x\":%d}\n", i*7919%rows)
	}
	engine := core.New()
	_, err := engine.Load(t.Context(), "t", strings.NewReader(file.String()), core.LoadOptions{})
	require.NoError(t, err)
	return engine
}

func query(t *testing.T, engine *core.Engine, ppl string, options core.Options) *core.Result {
	result, err := engine.Query(t.Context(), ppl, options)
	require.NoError(t, err)
	return result
}

func TestSizeLimitComesAfterEverythingElse(t *testing.T) {
	result := query(t, withNumbers(t, 20_000), "source=t | sort x | reverse", core.Options{})
	assert.True(t, result.Truncated)
	require.Equal(t, 10_000, result.Size)
	for i, row := range result.Rows() {
		require.Equal(t, int64(19_999-i), row[0])
	}
}

func TestSizeLimitSaysWhatItCut(t *testing.T) {
	engine := withNumbers(t, 5)
	for _, c := range []struct {
		ppl                   string
		limit                 int
		truncated, summaryCut bool
	}{
		{"source=t", 5, false, false},
		{"source=t", 4, true, false},
		{"source=t", 0, false, false},
		{"source=t | addcoltotals", 6, false, false},
		{"source=t | addcoltotals", 5, true, true},
		{"source=t | addcoltotals", 2, true, true},
		{"source=t | addcoltotals | sort - x", 2, true, false},
	} {
		for _, batchSize := range []int{0, 1} {
			result := query(t, engine, c.ppl, core.Options{SizeLimit: &c.limit, BatchSize: batchSize})
			assert.Equal(t, c.truncated, result.Truncated, c)
			assert.Equal(t, c.summaryCut, len(result.Warnings) == 1 && result.Warnings[0].Code == "summary-truncated", c)
		}
	}
}

func countNodes(n *core.PlanNode) int {
	count := 1
	for _, child := range n.Children {
		count += countNodes(child)
	}
	return count
}

func TestChainedTotalsCostOneStepEach(t *testing.T) {
	engine, ppl := withNumbers(t, 5), "source=t"+strings.Repeat(" | addcoltotals", 30)
	for _, options := range []core.Options{pinned, settings["all the above"]} {
		rows := query(t, engine, ppl, options).Rows()
		require.Len(t, rows, 35)
		assert.Equal(t, int64(10<<29), rows[34][0])
	}
	x, err := engine.Explain(t.Context(), ppl, pinned)
	require.NoError(t, err)
	assert.Equal(t, 1+30*7, countNodes(x.Logical))
	assert.Equal(t, 1+30, countNodes(x.Physical))
}

func TestReverseThenHeadReadsOneBatch(t *testing.T) {
	x, err := withNumbers(t, 1000).Explain(t.Context(), "source=t | reverse | head 5", core.Options{Analyze: true, BatchSize: 100})
	require.NoError(t, err)
	assert.Equal(t, 5, *x.Physical.RowsOut)
	assert.Equal(t, 100, *x.Physical.Children[0].RowsOut)
}

func TestScanTellsTheRowsThatItReadFromThoseThatItGave(t *testing.T) {
	x, err := withNumbers(t, 1000).Explain(t.Context(), "source=t | where x < 7", core.Options{Analyze: true})
	require.NoError(t, err)
	assert.Equal(t, 7, *x.Physical.RowsOut)
	assert.Equal(t, 1000, *x.Physical.RowsRead)
}

func TestCancel(t *testing.T) {
	engine := withNumbers(t, 5)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := engine.Query(ctx, "source=t", core.Options{})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 499, err.(*core.Error).Status)
}

func TestFailedLoadChangesNothing(t *testing.T) {
	engine := withNumbers(t, 5)
	_, err := engine.Load(t.Context(), "t", strings.NewReader("{\"x\":1}\n{oops\n"), core.LoadOptions{Format: "ndjson"})
	assert.ErrorContains(t, err, "line 2")
	assert.Equal(t, 5, engine.Tables()[0].Rows)
	require.NoError(t, engine.Drop("t"))
	assert.Equal(t, 404, engine.Drop("t").(*core.Error).Status)
}
