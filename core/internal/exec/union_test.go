package exec_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/exec"
	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/table"
)

func TestInterleavingMisplacesTheSummaryWithoutTheOrderingKey(t *testing.T) {
	const rows = 40
	numbers, err := table.Read(t.Context(), "t", strings.NewReader(strings.Repeat("{\"x\":1}\n", rows)), table.Options{})
	require.NoError(t, err)
	query, err := syntax.Parse("source=t | addcoltotals")
	require.NoError(t, err)
	env := &function.Env{Context: t.Context(), Kernels: &kernel.Runner{}}
	bound, err := bind.Bind(query, []*table.Table{numbers}, env, nil)
	require.NoError(t, err)

	summaryPositions := func(p *plan.Plan) (positions []int) {
		for seed := range uint64(20) {
			result, err := exec.Prepare(p, env, exec.Options{Interleave: &seed}).Run(0)
			require.NoError(t, err)
			positions = append(positions, result.SummaryRows...)
		}
		return positions
	}
	assert.Equal(t, slices.Repeat([]int{rows}, 20), summaryPositions(bound.Plan()))

	naive := *bound.Plan()
	sort := naive.Root.Inputs()[0].(*plan.Sort)
	naive.Root = naive.Root.WithInputs(sort.Input)
	assert.Less(t, slices.Min(summaryPositions(&naive)), rows)
}
