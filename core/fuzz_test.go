package core_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"ppl-playground/core"
)

// FuzzQuery takes any text through the parser, binder, optimizer and operators. Its seeds are the
// queries of the text cases, on the small tables that those load.
func FuzzQuery(f *testing.F) {
	engine := core.New()
	load := func(name, file, mapping string) {
		_, err := engine.Load(f.Context(), name, strings.NewReader(file), core.LoadOptions{Mapping: []byte(mapping)})
		require.NoError(f, err)
	}
	for name, file := range sampleFiles() {
		load(name, strings.Join(strings.SplitN(string(file), "\n", 9)[:8], "\n"), "")
	}
	paths, err := filepath.Glob("testdata/*.txt")
	require.NoError(f, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		// Files reuse the names of their tables, so each gets a suffix.
		var own []string
		for written := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n\n") {
			parts := caseShape.FindStringSubmatch(written)
			if parts[2] != "load" {
				f.Add(strings.NewReplacer(own...).Replace(parts[4] + " "))
				continue
			}
			name, mapping, _ := strings.Cut(parts[3], " ")
			unique := name + "_" + strings.TrimSuffix(filepath.Base(path), ".txt")
			own = append(own, "="+name+" ", "="+unique+" ", " "+name+" ", " "+unique+" ")
			load(unique, parts[4], mapping)
		}
	}
	f.Fuzz(func(t *testing.T, ppl string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		result, err := engine.Query(ctx, ppl, pinned)
		if err == nil {
			cells(t, result)
			return
		}
		failure := err.(*core.Error)
		require.NotEqual(t, 500, failure.Status, failure.Message)
		if span := failure.Span; span != nil {
			require.True(t, 0 <= span[0] && span[0] <= span[1] && span[1] <= len(utf16.Encode([]rune(ppl))), "span %v", span)
		}
	})
}
