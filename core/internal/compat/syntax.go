package compat

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/queryenv"
	"ppl-playground/core/internal/syntax/ast"
)

// syntaxHook looks at each node of one type.
type syntaxHook struct {
	nodeType reflect.Type
	check    func(Query, ast.Node)
	callees  string // of a hook for calls: the names that it is limited to, between spaces
	cues     cues
	rule     *Rule
}

// on makes a hook for the nodes of type N. N may be ast.Command, for all commands, if the hook is given a cue.
func on[N ast.Node](check func(Query, N)) syntaxHook {
	return syntaxHook{nodeType: reflect.TypeFor[N](), check: func(q Query, node ast.Node) { check(q, node.(N)) }}
}

// onCalls makes a hook for the functions or operators of some names, between spaces.
func onCalls(names string, check func(Query, *ast.Call)) syntaxHook {
	hook := on(check)
	hook.callees = names
	return hook
}

// given limits a hook to where one of some cues is seen.
func (h syntaxHook) given(wanted cues) syntaxHook {
	h.cues = wanted
	return h
}

func hooks(all ...syntaxHook) []syntaxHook { return all }

func hooksGiven(wanted cues, all ...syntaxHook) []syntaxHook {
	for i := range all {
		all[i].cues = wanted
	}
	return all
}

var (
	hooksByCallee = map[string]*hookList{}
	hooksByType   = map[reflect.Type]*hookList{}

	// The commonest nodes are spared the lookup by type.
	fieldHooks    = hooksOn[*ast.Field]()
	literalHooks  = hooksOn[*ast.Literal]()
	callHooks     = hooksOn[*ast.Call]()
	datasetHooks  = hooksOn[ast.Dataset]()
	namedHooks    = hooksOn[ast.Named]()
	pipelineHooks = hooksOn[*ast.Pipeline]()
	searchHooks   = hooksOn[*ast.Search]()
	commandHooks  = hooksOn[ast.Command]()
)

type hookList struct {
	hooks []*syntaxHook
	cues  cues // of which one must be seen for any hook to run
}

func hooksOn[N ast.Node]() *hookList { return listIn(hooksByType, reflect.TypeFor[N]()) }

func listIn[Key comparable](lists map[Key]*hookList, key Key) *hookList {
	if lists[key] == nil {
		lists[key] = new(hookList)
	}
	return lists[key]
}

func (l *hookList) add(hook *syntaxHook) {
	l.hooks = append(l.hooks, hook)
	l.cues |= hook.cues
}

func indexSyntaxHooks(rule *Rule) {
	for i := range rule.Syntax {
		hook := &rule.Syntax[i]
		hook.rule, hook.cues = rule, cmp.Or(hook.cues, always)
		for name := range strings.FieldsSeq(hook.callees) {
			listIn(hooksByCallee, name).add(hook)
		}
		if hook.callees == "" {
			listIn(hooksByType, hook.nodeType).add(hook)
		}
	}
}

// CheckSyntax runs the Syntax hooks on a query that need not be bound, and adds what they find to env.
func CheckSyntax(query *ast.Query, env *queryenv.Env) {
	Query{Query: query, env: env}.checkSyntax(cuesInText(query.Text))
}

func (q Query) checkSyntax(seen cues) {
	for i, node := range q.Nodes {
		if q.isCancelled(i) {
			return
		}
		list, seenHere := (*hookList)(nil), seen
		switch n := node.(type) {
		case *ast.Field:
			list, seenHere = fieldHooks, seen|cuesInName(q.Text[n.Start:n.End])
		case *ast.Literal:
			list, seenHere = literalHooks, seen|cuesInLiteral(n)
		case *ast.Call:
			q.run(hooksByCallee[n.Name.Text], node, seen)
			list = callHooks
		case ast.Dataset:
			list = datasetHooks
		case ast.Named:
			list = namedHooks
		case *ast.Pipeline:
			list = pipelineHooks
		case *ast.Search:
			list = searchHooks
		default:
			list = hooksByType[reflect.TypeOf(node)]
		}
		if list != nil && list.cues&seenHere != 0 {
			q.run(list, node, seenHere)
		}
	}
	for _, cmd := range q.Commands {
		if len(cmd.WrittenOptions()) > 0 {
			q.run(commandHooks, cmd, seen|writtenOption)
		} else if commandHooks.cues&seen != 0 {
			q.run(commandHooks, cmd, seen)
		}
	}
}

func (q Query) run(list *hookList, node ast.Node, seen cues) {
	if list == nil {
		return
	}
	for _, hook := range list.hooks {
		if hook.cues&seen != 0 {
			q.rule = hook.rule
			hook.check(q, node)
		}
	}
}

// mostMends bounds the work on a query that is made of mistakes.
const mostMends = 50

// MendSyntax respells a query as a cluster wants it. It applies the fixes of the rules about syntax
// among what check finds, and looks again, as one fix may hide another.
func MendSyntax(text string, check func(text string) []diag.Finding) string {
	for range mostMends {
		mended := applyFixes(text, slices.DeleteFunc(inTextOrder(check(text)), func(f diag.Finding) bool {
			rule := ruleOf(f.Rule)
			return rule.Kind != BadSyntax && rule.Syntax == nil
		}))
		if mended == text {
			break
		}
		text = mended
	}
	return text
}

// applyFixes leaves out each fix that overlaps an earlier one.
func applyFixes(text string, findings []diag.Finding) string {
	var mended strings.Builder
	done := 0
	for _, finding := range findings {
		if fix := finding.Fix; fix != nil && fix.Span.Start >= done {
			mended.WriteString(text[done:fix.Span.Start] + fix.Text)
			done = fix.Span.End
		}
	}
	return mended.String() + text[done:]
}
