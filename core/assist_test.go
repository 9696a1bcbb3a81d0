package core_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ppl-playground/core"
)

// TestAssist runs testdata/assist/cases.txt: queries with ‸ for the cursor, each followed by its help.
func TestAssist(t *testing.T) {
	const path = "testdata/assist/cases.txt"
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	engine, cases := withSamples(t), strings.Split(strings.TrimSpace(string(text)), "\n\n")
	_, err = engine.Load(t.Context(), "web-2025.01", strings.NewReader("user-agent,Grand Total,größe\nx,1,2"), core.LoadOptions{})
	require.NoError(t, err)
	for i, written := range cases {
		query, _, _ := strings.Cut(written, "\n----")
		before, after, _ := strings.Cut(query, "‸")
		help, err := engine.Assist(t.Context(), before+after, len(utf16.Encode([]rune(before))))
		require.NoError(t, err, query)
		if cases[i] = query + "\n----" + helpText(before+after, help); !*rewrite {
			assert.Equal(t, written, cases[i])
		}
	}
	if *rewrite {
		require.NoError(t, os.WriteFile(path, []byte(strings.Join(cases, "\n\n")+"\n"), 0o644))
	}
}

// helpText gives only the kind of a long list from the language, so that a new function changes no case.
func helpText(ppl string, help *core.Help) (text string) {
	if word := utf16.Decode(utf16.Encode([]rune(ppl))[help.Span[0]:help.Span[1]]); len(word) > 0 {
		text += "\nword: " + string(word)
	}
	var kinds []string
	words := map[string][]string{}
	for _, term := range help.Completions {
		if words[term.Kind] == nil {
			kinds = append(kinds, term.Kind)
		}
		words[term.Kind] = append(words[term.Kind], strings.TrimSuffix(term.Text+":"+term.Type, ":"))
	}
	for _, kind := range kinds {
		if len(words[kind]) > 10 && slices.Contains([]string{"command", "function", "aggregation"}, kind) {
			words[kind] = []string{"..."}
		}
		text += "\n" + kind + ": " + strings.Join(words[kind], " ")
	}
	if help.Signature != nil {
		for _, form := range help.Signature.Forms {
			text += fmt.Sprintf("\nsignature: %s«%s»%s", form.Before, form.Active, form.After)
		}
	}
	if h := help.Hover; h != nil {
		text += "\nhover: " + strings.Join(strings.Fields(fmt.Sprintln(h.Kind, h.Name, h.Type, strings.Join(h.Forms, "; "), h.Doc, h.Example)), " ")
	}
	return text
}

func TestAssistAnswersAtEveryCursorOfEveryPrefix(t *testing.T) {
	engine := withSamples(t)
	for _, query := range []string{
		"explain source=logs a=1 | where x in [ source=accounts /* c */ | fields `a b` ] // d\n| stats avg(é) as `😀` by span(t, 1h)",
		"| ] ) source=employees | left join on a=b [ [ ( | eval x = filter(skills, s -> s = 'a\\'') , , | lookup , , ;",
		"describe , , | where multi_match(['a' ^ 2, b], 'c') | foreach a [ eval <<FIELD>> = 1.5 ] | sort - ‘a’",
	} {
		for i := range query {
			cursor := len(utf16.Encode([]rune(query[:i])))
			for _, ppl := range []string{query, query[:i]} {
				help, err := engine.Assist(t.Context(), ppl, cursor)
				require.NoError(t, err, "%s at %d", ppl, cursor)
				assert.True(t, help.Span[0] <= cursor && cursor <= help.Span[1], "%s at %d", ppl, cursor)
			}
		}
	}
}

func TestAssistAtTheLimits(t *testing.T) {
	engine := withSamples(t)
	for _, cursor := range []int{-1, 5} {
		_, err := engine.Assist(t.Context(), "head", cursor)
		assert.EqualError(t, err, "the cursor is outside the query")
	}
	for _, ppl := range []string{"where " + strings.Repeat("(", 1000), strings.Repeat(" ", 200_000)} {
		help, err := engine.Assist(t.Context(), ppl, len(ppl))
		require.NoError(t, err)
		assert.Empty(t, help.Completions)
	}
}
