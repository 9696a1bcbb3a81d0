package bind

import (
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/syntax/ast"
	"ppl-playground/core/internal/types"
)

func init() { declare("spath", bindSpath, takes{"input": text, "output": text, "path": text}) }

// bindSpath extracts one path or, without any, a map of all plain values.
func bindSpath(r *relation, cmd *ast.Spath) error {
	if !r.options.has("input") {
		return mistake(cmd, "spath needs the field that holds the JSON").WithHint("add input=FIELD")
	}
	input := r.options["input"]
	value, err := r.field(&ast.Field{At: input.At, Name: input.Text})
	if err != nil {
		return err
	}
	// A file's JSON may have been read as an object already, and then it is written out again.
	if t := value.Type(); t.Kind != types.StringKind && t.Kind != types.NullKind && t.Kind != types.AnyKind && !t.IsNested() {
		return mistake(input, "spath reads JSON text, but %q is of type %s", input.Text, t)
	}
	if value, err = r.convert(value, types.String); err != nil {
		return err
	}
	name := r.options.text("path", input.Text)
	if r.options.has("path") {
		value, err = r.call("json_extract", value, constant(name))
	} else {
		value, err = r.call("json_flatten", value)
	}
	if err == nil {
		r.set(plan.Define(r.options.text("output", name), value))
	}
	return err
}
