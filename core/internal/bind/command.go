package bind

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"ppl-playground/core/internal/syntax/ast"
)

// command is how to bind a command. Each file declares its own.
type command struct {
	bind    func(*relation, ast.Command) error
	options takes
	place   place
}

// place is where in a pipeline a command may stand.
type place uint8

const (
	later place = iota
	first
	anywhere
)

var commands = map[string]*command{}

// declare adds a command that works on the rows before it, unless the caller changes its place.
func declare[C ast.Command](name string, bind func(*relation, C) error, options takes) *command {
	commands[name] = &command{bind: func(r *relation, cmd ast.Command) error { return bind(r, cmd.(C)) }, options: options}
	return commands[name]
}

// Options returns the options of a command, each with its possible values if they are few.
func Options(name string) map[string][]string {
	choices := map[string][]string{}
	if declared := commands[name]; declared != nil {
		for option, kind := range declared.options {
			choices[option] = kind.choices
		}
	}
	return choices
}

// takes lists a command's options by their lower-case names.
type takes map[string]optionKind

// optionKind is the values that an option accepts.
type optionKind struct {
	what    string
	accepts func(string) bool
	choices []string
}

var (
	text    = optionKind{accepts: func(string) bool { return true }}
	boolean = optionKind{"true or false", func(s string) bool { _, ok := parseBool(s); return ok }, []string{"true", "false"}}
	natural = atLeast(0)
)

func atLeast(least int) optionKind {
	return optionKind{what: "a whole number of at least " + strconv.Itoa(least), accepts: func(s string) bool {
		n, ok := parseCount(s)
		return ok && n >= least
	}}
}

// oneOf takes lower-case choices, and accepts them in any case.
func oneOf(choices ...string) optionKind {
	return optionKind{"one of " + strings.Join(choices, ", "), func(s string) bool { return slices.Contains(choices, strings.ToLower(s)) }, choices}
}

func parseBool(s string) (value, ok bool) {
	s = strings.ToLower(s)
	return s == "true" || s == "t", s == "true" || s == "t" || s == "false" || s == "f"
}

// parseCount caps a number at more rows than any table holds, so that sums of counts cannot overflow.
func parseCount(s string) (int, bool) {
	n, err := strconv.Atoi(s)
	return min(n, math.MaxInt32), err == nil
}

// count reads a number that stands by itself, such as that of head.
func count(word *ast.Word, what string, kind optionKind, otherwise int) (int, error) {
	if word == nil {
		return otherwise, nil
	}
	if !kind.accepts(word.Text) {
		return 0, mistake(word, "%s must be %s", what, kind.what)
	}
	n, _ := parseCount(word.Text)
	return n, nil
}

func (t takes) check(commandName string, given []ast.Option) (options, error) {
	checked := options{}
	for _, option := range given {
		name := strings.ToLower(option.Name.Text)
		kind, known := t[name]
		switch _, repeated := checked[name]; {
		case !known:
			return nil, unknownOption(commandName, option.Name, slices.Sorted(maps.Keys(t)))
		case repeated:
			return nil, mistake(option, "the option %s is given twice", name)
		case !kind.accepts(option.Value.Text):
			return nil, mistake(option.Value, "%s must be %s", name, kind.what).Suggest(option.Value.Text, kind.choices, nil)
		}
		checked[name] = option.Value
	}
	return checked, nil
}

// options holds the values given to a command, each already of its declared kind.
type options map[string]ast.Word

func (o options) has(name string) bool { _, given := o[name]; return given }

func (o options) text(name, otherwise string) string {
	if o.has(name) {
		return o[name].Text
	}
	return otherwise
}

func (o options) choice(name, otherwise string) string {
	return strings.ToLower(o.text(name, otherwise))
}

func (o options) flag(name string, otherwise bool) bool {
	value, _ := parseBool(o.text(name, strconv.FormatBool(otherwise)))
	return value
}

func (o options) count(name string, otherwise int) int {
	n, _ := parseCount(o.text(name, strconv.Itoa(otherwise)))
	return n
}
