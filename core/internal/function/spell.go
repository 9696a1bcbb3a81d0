package function

import (
	"slices"
	"strings"
)

// IsInfix reports whether a call with two arguments is written between them.
func IsInfix(name string) bool {
	switch name {
	case "+", "-", "*", "/", "%", "=", "!=", "<", "<=", ">", ">=", "and", "or", "xor":
		return true
	}
	return false
}

// Spell writes a call as a query would.
func Spell(name string, args []string) string {
	switch {
	case IsInfix(name) && len(args) == 2:
		return args[0] + " " + name + " " + args[1]
	case name == "neg" && len(args) == 1:
		return "-" + args[0]
	case name == "in" && len(args) > 1:
		return args[0] + " in (" + strings.Join(args[1:], ", ") + ")"
	case name == "between" && len(args) == 3:
		return args[0] + " between " + args[1] + " and " + args[2]
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// Description is the function's Doc, with its other names.
func (f *Function) Description() string {
	if len(f.Aliases) == 0 {
		return f.Doc
	}
	return f.Doc + " Also called `" + strings.Join(f.Aliases, "`, `") + "`."
}

// Signatures shows each way to call the function, with what it returns.
func (f *Function) Signatures() []string {
	signatures := make([]string, len(f.Overloads))
	for i, overload := range f.Overloads {
		signatures[i] = overload.Signature(f.Name) + " -> " + overload.Returns
	}
	return slices.Compact(signatures)
}
