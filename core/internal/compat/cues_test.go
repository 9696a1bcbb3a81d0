package compat

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/catalog"
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/ingest"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/samples"
)

func examplesAndCases(t *testing.T) (queries []string) {
	for _, rule := range rules {
		queries = append(queries, rule.Example)
	}
	paths, err := filepath.Glob("../../testdata/*.txt")
	require.NoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`(?ms)^query\n(.*?)\n----`).FindAllSubmatch(text, -1) {
			queries = append(queries, string(match[1]))
		}
	}
	return queries
}

func TestCuesOnlySpareWork(t *testing.T) {
	var tables []*catalog.Table
	for _, name := range samples.Names {
		table, err := ingest.Read(t.Context(), name, bytes.NewReader(samples.NDJSON(name)), ingest.Options{})
		require.NoError(t, err)
		tables = append(tables, table)
	}
	findings := func(text string, pretended cues) []diag.Finding {
		env := &queryenv.Env{Context: t.Context()}
		query, err := syntax.Parse(text)
		if err != nil {
			return nil
		}
		bound, err := bind.Bind(query, tables, env, nil)
		if err != nil {
			return nil
		}
		Query{Query: query, Bound: bound, env: env}.check(cuesInText(text) | cuesInBound(bound) | pretended)
		return env.Findings()
	}
	found := 0
	for _, text := range examplesAndCases(t) {
		want := findings(text, ^runnable)
		assert.Equal(t, want, findings(text, 0), text)
		found += len(want)
	}
	require.Greater(t, found, len(rules)/2, "most rules need no rows to find their case")
}
