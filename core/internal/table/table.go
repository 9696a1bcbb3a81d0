// Package table holds the loaded tables, and reads them from files.
package table

import (
	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// Table is a file's rows, in file order, as one vector for each field. It never changes.
type Table struct {
	Name     string
	Rows     int
	Fields   []types.Field    // an object is one struct field; a nested one, an array of structs
	Columns  []*vector.Vector // in the order of Fields
	IDs      *vector.Vector   // each row's _id as a string, or nil when the file gave none
	Warnings []diag.Warning
}
