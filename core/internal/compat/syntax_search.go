package compat

import (
	"slices"
	"strings"

	"ppl-playground/core/internal/function"
	"ppl-playground/core/internal/syntax"
	"ppl-playground/core/internal/syntax/ast"
)

func init() {
	declare(Rule{
		ID:   "syntax-search-value",
		Kind: BadSyntax,
		Doc: "Without quotes, a value in a search is one plain word or number. A path, an email address, a dotted word, a lone `*`, " +
			"a keyword such as `end`, or a negative number after `=` needs quotes.",
		Example: "source=logs body=/api/cart",
		Message: "a cluster needs quotes around %s",
		Syntax:  hooks(on(func(q Query, term *ast.SearchTerm) { q.checkSearchValues(term, refusedValue) })),
	}, Rule{
		ID:      "split-search-value",
		Kind:    Wrong,
		Doc:     "Without quotes, a cluster cuts an IP address, a date or a word with `?` into several terms, and searches for each.",
		Example: "source=logs attributes.http.client_ip=10.0.0.7",
		Message: "without quotes, a cluster does not read %s as one value",
		Syntax:  hooks(on(func(q Query, term *ast.SearchTerm) { q.checkSearchValues(term, splitValue) })),
	}, Rule{
		ID:      "syntax-search-subquery",
		Kind:    BadSyntax,
		Doc:     "A subquery stands in `where`, not in a search.",
		Example: "source=employees email in [source=accounts | fields email]",
		Message: "a cluster takes a subquery only in where, not in a search",
		Syntax:  hooks(on(checkSearchSubquery).given(bracket)),
	}, Rule{
		ID:      "syntax-relevance-argument",
		Kind:    BadSyntax,
		Doc:     "In a relevance function, `and`, `or` and a pattern such as `place.*` need quotes, a list of fields needs its brackets, and the text is a literal.",
		Example: "source=logs | where match(body, 'request failed', operator=and)",
		Message: "a cluster needs %s here",
		Syntax: hooks(onCalls(syntax.RelevanceFunctions, checkRelevanceCall), on(func(q Query, list *ast.FieldList) {
			for _, field := range list.Fields {
				if !field.Quoted && !syntax.IsClusterName(q.Source(field)) {
					q.ReportWithFix(field, replace("Add quotes", field, q.inQuotes(field)), "quotes")
				}
			}
		})),
	})
}

// reading is what a cluster makes of a search value without quotes.
type reading uint8

const (
	wholeValue reading = iota
	splitValue
	refusedValue
)

func (q Query) checkSearchValues(term *ast.SearchTerm, reported reading) {
	for _, value := range term.Values {
		if !value.Quoted && readSearchValue(q.Source(value), term) == reported {
			q.ReportWithFix(value, replace("Add quotes", value, q.inQuotes(value)), q.Source(value))
		}
	}
}

// readSearchValue follows a cluster's lexer, which knows words and numbers, and no token for an address or a date.
func readSearchValue(written string, term *ast.SearchTerm) reading {
	unsigned := strings.TrimLeft(written, "+-")
	isNumeric := strings.Trim(unsigned, "0123456789.-") == ""
	isNumber := isNumeric && strings.Count(unsigned, ".") <= 1 && !strings.Contains(unsigned, "-")
	switch {
	case term.TimeModifier && isNumeric && !isNumber:
		return splitValue
	case term.TimeModifier:
		return wholeValue
	case isNumber && written[0] == '-' && (term.Op == "=" || term.Op == "!="):
		return refusedValue
	case isNumber && written[0] == '-' && term.Op == "in":
		return splitValue
	case isNumber, strings.EqualFold(written, "true"), strings.EqualFold(written, "false"):
		return wholeValue
	case isNumeric:
		return splitValue
	}
	return readSearchWord(written)
}

func readSearchWord(written string) reading {
	afterDigits := strings.TrimLeft(written, "0123456789")
	isNumberedWord := afterDigits != written && afterDigits[0] != '-' && syntax.IsClusterWord("_"+afterDigits) // such as 30s
	pieces := strings.FieldsFunc(written, func(r rune) bool { return isDropped(r) || strings.ContainsRune("@+-", r) })
	isKeyword := len(pieces) == 1 && pieces[0] == written
	switch {
	case strings.EqualFold(written, "null"):
		return refusedValue
	case syntax.IsClusterWord(written), isNumberedWord:
		return wholeValue
	case len(pieces) == 0, isKeyword, strings.ContainsAny(written, "./:%`{}"):
		return refusedValue
	}
	return splitValue
}

func checkSearchSubquery(q Query, cmd *ast.Search) {
	if cmd.Filter == nil {
		return
	}
	subquery := ast.Find(cmd.Filter, func(e ast.Expr) bool {
		switch e.(type) {
		case *ast.Subquery, *ast.Exists, *ast.InSubquery:
			return true
		}
		return false
	})
	if subquery == nil {
		return
	}
	// Search terms mean something else in where, and or binds otherwise.
	isSearchOnly := func(e ast.Expr) bool {
		_, isTerm := e.(*ast.SearchTerm)
		call, isCall := e.(*ast.Call)
		return isTerm || isCall && function.Scalar(call.Name.Text).Has(function.Logical) && call.Name.Text != "not"
	}
	if ast.Find(cmd.Filter, isSearchOnly) != nil || cmd.Filter.Span().Start < cmd.From.End {
		q.Report(subquery)
		return
	}
	q.ReportWithFix(subquery, replace("Move it to where", ast.At{Start: cmd.From.End, End: cmd.From.End}, " | where"))
}

func checkRelevanceCall(q Query, call *ast.Call) {
	if len(call.Args) == 0 {
		return
	}
	for _, option := range call.Options {
		value := option.Value
		isOperator := slices.Contains([]string{"and", "or", "not", "xor"}, strings.ToLower(value.Text))
		if isOperator && !value.Quoted {
			q.ReportWithFix(value, replace("Add quotes", value, q.inQuotes(value)), "quotes")
		}
	}
	switch text := call.Args[len(call.Args)-1].(type) {
	case *ast.Literal, *ast.Field:
	default:
		q.Report(text, "a literal")
	}
	fields := call.Args[0]
	if _, isList := fields.(*ast.FieldList); !isList && len(call.Args) == 2 && syntax.ListsFields(call.Name.Text) {
		q.ReportWithFix(fields, replace("Add brackets", fields, "["+q.Source(fields)+"]"), "a list in brackets")
	}
}
