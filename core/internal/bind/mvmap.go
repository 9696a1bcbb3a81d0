package bind

import "ppl-playground/core/internal/syntax/ast"

// implicitLambda turns mvmap(f(a), e) into mvmap(f(a), a -> e), and leaves any other call as it is.
func (r *relation) implicitLambda(call *ast.Call) (*ast.Call, error) {
	if call.Name.Text != "mvmap" || len(call.Args) != 2 {
		return call, nil
	}
	if _, explicit := call.Args[1].(*ast.Lambda); explicit {
		return call, nil
	}
	f, named := findExpr(call.Args[0], func(e ast.Expr) bool { _, ok := r.scope.template.fill(e).(*ast.Field); return ok })
	if !named {
		return nil, mistake(call.Args[0], "mvmap needs a field here, whose name stands for each element").
			WithHint("give the array a name with eval, or use transform")
	}
	param := ast.Word{At: ast.At(f.Span()), Text: r.scope.template.fill(f).(*ast.Field).Name}
	explicit := *call
	explicit.Args = []ast.Expr{call.Args[0], &ast.Lambda{At: ast.At(call.Args[1].Span()), Params: []ast.Word{param}, Body: call.Args[1]}}
	return &explicit, nil
}

// findExpr returns the first expression that passes a test: e itself, or one within its calls.
func findExpr(e ast.Expr, test func(ast.Expr) bool) (ast.Expr, bool) {
	if test(e) {
		return e, true
	}
	var operands []ast.Expr
	switch e := e.(type) {
	case *ast.Call:
		operands = e.Args
	case *ast.Case:
		operands = append(append(append(operands, e.Conditions...), e.Values...), e.Else)
	case *ast.Cast:
		operands = []ast.Expr{e.Expr}
	case *ast.Lambda:
		operands = []ast.Expr{e.Body}
	}
	for _, operand := range operands {
		if found, ok := findExpr(operand, test); ok {
			return found, true
		}
	}
	return nil, false
}
