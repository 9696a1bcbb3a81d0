package core_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/compat"
	"ppl-playground/core/internal/exec"
	"ppl-playground/core/internal/ingest"
	"ppl-playground/core/internal/kernel"
	"ppl-playground/core/internal/optimize"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/samples"
)

// BenchmarkPlanning plans the written examples, from text to operators, and reports what the checks against a cluster add to the rest.
func BenchmarkPlanning(b *testing.B) {
	var tables []*catalog.Table
	for _, name := range samples.Names {
		table, err := ingest.Read(b.Context(), name, strings.NewReader(string(samples.NDJSON(name))), ingest.Options{})
		require.NoError(b, err)
		tables = append(tables, table)
	}
	queries := writtenExamples(b)
	var checking time.Duration
	for b.Loop() {
		for _, text := range queries {
			env := &queryenv.Env{Context: b.Context(), Now: pinned.Now, Kernels: &kernel.Runner{}}
			query, err := syntax.Parse(text)
			if err != nil {
				continue // a lesson may start from a mistake
			}
			bound, err := bind.Bind(query, tables, env, nil)
			if err != nil {
				continue
			}
			start := time.Now()
			compat.Check(query, bound, env)
			checking += time.Since(start)
			optimized, _, err := optimize.Optimize(bound.Plan(), env)
			if err != nil {
				b.Fatal(err)
			}
			exec.Prepare(optimized, env, exec.Options{})
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(queries)), "µs/query")
	b.ReportMetric(100*float64(checking)/float64(b.Elapsed()-checking), "%-added-by-checks")
}
