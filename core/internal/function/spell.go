package function

import "strings"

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
