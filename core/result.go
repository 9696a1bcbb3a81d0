package core

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"ppl-playground/core/internal/bind"
	"ppl-playground/core/internal/exec"
	"ppl-playground/core/internal/plan"
	"ppl-playground/core/internal/role"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Result is the answer to a query.
type Result struct {
	Schema      []Column  `json:"schema"`
	Size        int       `json:"size"`        // the number of rows
	Truncated   bool      `json:"truncated"`   // whether the size limit cut rows off
	SummaryRows []int     `json:"summaryRows"` // indexes of the rows that hold totals
	Warnings    []Warning `json:"warnings"`
	Roles       []Role    `json:"roles,omitempty"` // one for each field, if the options ask for them

	fields  []types.Field
	batches []*vector.Batch
}

// Role is the part that a field plays in an aggregated result: a key, perhaps with buckets, or a measure.
type Role = role.Role

func (q *query) addRoles(r *Result, stages []bind.Stage) {
	if q.Roles && !q.ast.Explain {
		r.Roles = role.Of(stages, r.Truncated)
	}
}

func newResult(p *plan.Plan, rows *exec.Result, warnings []Warning) *Result {
	r := &Result{
		Schema: make([]Column, len(p.Fields)), Size: rows.Rows, Truncated: rows.Truncated,
		SummaryRows: append([]int{}, rows.SummaryRows...), Warnings: warnings, batches: rows.Batches,
	}
	for i, column := range p.Fields {
		r.Schema[i] = Column{Name: column.Name, Type: column.T.String()}
		r.fields = append(r.fields, types.Field{Name: column.Name, Type: column.T})
	}
	if rows.SummaryCut {
		r.Warnings = append(r.Warnings, Warning{
			Code:    "summary-truncated",
			Message: fmt.Sprintf("the limit of %d rows cut off a summary row; add `| reverse` to see it first", rows.Rows),
		})
	}
	return r
}

// Rows returns the cells as nil, bool, int64, float64, string, []any or map[string]any. Times and
// addresses are strings, as OpenSearch writes them.
func (r *Result) Rows() [][]any {
	rows := make([][]any, 0, r.Size)
	for _, b := range r.batches {
		for row := range b.Len() {
			cells := make([]any, len(r.Schema))
			for i := range cells {
				cells[i] = vector.Plain(b.Vector(i).Value(row), b.Vector(i).Type)
			}
			rows = append(rows, cells)
		}
	}
	return rows
}

// MarshalJSON gives the fields, with the rows as "datarows" and their number also as "total".
func (r *Result) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	if err := r.WriteJSON(&out); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// pieceBytes is about how much WriteJSON writes at a time.
const pieceBytes = 256 << 10

// WriteJSON writes what MarshalJSON gives, a piece at a time. It ends with the writer's first error.
func (r *Result) WriteJSON(to io.Writer) error {
	type fieldsOnly Result
	out, err := json.Marshal((*fieldsOnly)(r))
	if err != nil {
		return err
	}
	out = fmt.Appendf(out[:len(out)-1], `,"total":%d,"datarows":[`, r.Size)
	for _, b := range r.batches {
		if out, err = writeRows(to, out, b); err != nil {
			return err
		}
	}
	if r.Size > 0 {
		out = out[:len(out)-1]
	}
	_, err = to.Write(append(out, "]}"...))
	return err
}

// writeRows appends rows to out, which it first writes and empties if it is full.
func writeRows(to io.Writer, out []byte, b *vector.Batch) (_ []byte, err error) {
	if half := b.Len() / 2; half > 0 && b.WrittenBytes() > pieceBytes {
		if out, err = writeRows(to, out, b.Slice(0, half)); err != nil {
			return nil, err
		}
		return writeRows(to, out, b.Slice(half, b.Len()-half))
	}
	if len(out) >= pieceBytes {
		if _, err := to.Write(out); err != nil {
			return nil, err
		}
		out = out[:0]
	}
	defer source("").settle(&err)
	return b.AppendJSONRows(slices.Grow(out, 2*b.WrittenBytes())), nil
}
