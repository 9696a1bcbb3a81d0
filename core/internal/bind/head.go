package bind

import (
	"ppl-playground/core/internal/syntax/ast"
)

func init() { declare("head", bindHead, takes{"limit": natural}) }

func bindHead(r *relation, cmd *ast.Head) error {
	if cmd.Size != nil && r.options.has("limit") {
		return mistake(cmd.Size, "head takes a number or limit=, not both")
	}
	size, err := count(cmd.Size, "the size", natural, r.options.count("limit", 10))
	if err != nil {
		return err
	}
	offset, err := count(cmd.From, "the offset", natural, 0)
	r.limit(size, offset)
	return err
}
