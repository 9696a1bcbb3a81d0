package plan

// RestartingWindow is a running Window that forgets all rows so far after each row where a
// condition is true. The condition reads the window's own results, so no key can stand in for it.
type RestartingWindow struct {
	Window
	After Expr
}

func (w RestartingWindow) WithInputs(inputs ...Node) Node { w.Input = inputs[0]; return &w }
func (w *RestartingWindow) Prune(func(*Column) bool) Node { return w }

func (w *RestartingWindow) Uses() []*Column {
	uses, results := w.Window.Uses(), w.Measures.Definitions()
	for _, column := range ColumnsIn(w.After) {
		if results[column] == nil {
			uses = append(uses, column)
		}
	}
	return uses
}

func (w *RestartingWindow) Describe() (op, detail string) {
	op, detail = w.Window.Describe()
	return op, detail + ", afresh after " + w.After.String()
}
