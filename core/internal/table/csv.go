package table

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"ppl-playground/core/internal/diag"
	"ppl-playground/core/internal/table/scan"
	"ppl-playground/core/internal/table/stage"
)

type csvReader struct {
	in      *input
	rows    *stage.Stage
	scanner scan.CSV
	record  string // the last one scanned
	line    int    // that it starts on

	header  []string
	columns []*stage.Key // lacks the last ones while they have neither name nor value
	names   []string
	spaced  bool // a space follows each delimiter

	shortRows, repeatedHeaders tally
}

// tally counts lines, and remembers the first.
type tally struct{ count, first int }

func (t *tally) add(line int) { t.count, t.first = t.count+1, cmp.Or(t.first, line) }

func (t tally) String() string {
	if t.count == 1 {
		return fmt.Sprintf("line %d", t.first)
	}
	return fmt.Sprintf("line %d and %d more", t.first, t.count-1)
}

// readCSV reads a delimited file, and returns "tsv" or "csv" for what it turned out to be.
func readCSV(in *input, rows *stage.Stage, format, delimiter string) (string, error) {
	if format == "tsv" {
		delimiter = cmp.Or(delimiter, "\t")
	}
	l := sniffLayout(in.text, in.final, cmp.Or(delimiter, delimiters))
	if format = "csv"; l.delimiter == '\t' {
		format = "tsv"
	}
	if len(l.titles) > 0 {
		rows.Warnf("title-rows", "skipped what stands above the header on line %d, starting with %.60q",
			1+scan.Breaks(in.text[:l.records[0].start]), strings.Join(l.titles[0].cells, " "))
	}
	if len(l.records) > 0 {
		in.take(l.records[0].start, scan.Breaks(in.text[:l.records[0].start]))
	} else if l.declared {
		_, _ = in.nextLine() // it is in view
	}
	rows.Delimiter = l.delimiter
	r := &csvReader{in: in, rows: rows, scanner: newScanner(l.delimiter)}
	return format, r.read()
}

func (r *csvReader) read() error {
	err := r.next()
	if err == nil {
		err = r.readHeader()
	}
	for err == nil {
		if err = r.next(); err == nil {
			err = r.addRow()
		}
	}
	if err != io.EOF {
		return err
	}
	if r.shortRows.count > 0 {
		r.rows.Warnf("short-rows", "the header has more fields than %v; the missing ones are null", r.shortRows)
	}
	if r.repeatedHeaders.count > 0 {
		r.rows.Warnf("repeated-header", "skipped the header where it is repeated, on %v", r.repeatedHeaders)
	}
	return nil
}

// next scans the next record that is not blank. At the end it returns io.EOF.
func (r *csvReader) next() error {
	for in := r.in; in.text != "" || !in.final; {
		length, err := r.scanner.Scan(in.text, in.final)
		switch {
		case err == nil:
			r.record, r.line = in.text[:length], in.line
			if in.take(length, 1+r.scanner.Breaks); !r.areBlank(r.scanner.Fields) {
				return nil
			}
		case err == scan.ErrShort:
			err = in.fill()
		case r.header == nil:
			return diag.Errorf(diag.BadInput, "line %d, the header: %v", in.line, err)
		default:
			if err = r.rows.BadLine(in.line, "%v", err); err == nil {
				_, err = in.nextLine()
			}
		}
		if err != nil {
			return err
		}
	}
	return io.EOF
}

func (r *csvReader) areBlank(fields []scan.Field) bool {
	for _, field := range fields {
		if text := r.record[field.Start:field.End]; text != "" && (text[0]-'!' < 94 || strings.TrimSpace(text) != "") {
			return false
		}
	}
	return true
}

func (r *csvReader) readHeader() error {
	fields := r.scanner.Fields
	if len(fields) > MaxColumns {
		return diag.Errorf(diag.OverLimit, "the file has more than %d columns", MaxColumns)
	}
	r.spaced = len(fields) > 1
	for i, field := range fields {
		text := field.Text(r.record)
		r.header = append(r.header, strings.Clone(cleanName(text)))
		r.spaced = r.spaced && (i == 0 || strings.HasPrefix(text, " "))
	}
	if (record{cells: r.header}).hasValues() && !slices.ContainsFunc(r.header, isYear) {
		r.rows.Warnf("no-header", "line %d is taken for the header, though it looks like data", r.line)
	}
	r.names = uniqueNames(r.header)
	for i, name := range r.header {
		if name != "" && name != r.names[i] {
			r.rows.Warnf("repeated-name", "the header repeats %q, so column %d is called %q", name, i+1, r.names[i])
		}
	}
	// Spreadsheets pad each line with empty cells, which make no columns.
	named := len(r.header)
	for r.header[named-1] == "" && named > 1 {
		named--
	}
	r.openColumns(named)
	return r.rows.Err()
}

func (r *csvReader) openColumns(count int) {
	for _, name := range r.names[len(r.columns):count] {
		r.columns = append(r.columns, r.rows.Column(name))
	}
}

func cleanName(text string) string {
	return strings.Join(strings.Fields(strings.TrimPrefix(text, byteOrderMark)), " ")
}

// uniqueNames calls an empty name column_3, by its position, and a repeated one name_2.
func uniqueNames(header []string) []string {
	taken, uses := map[string]bool{}, map[string]int{}
	for _, name := range header {
		taken[name] = true
	}
	names := slices.Clone(header)
	for i, name := range header {
		if name == "" {
			name = fmt.Sprintf("column_%d", i+1)
		} else if uses[name]++; uses[name] == 1 {
			continue
		}
		for names[i] = name; taken[names[i]]; uses[name]++ {
			names[i] = fmt.Sprintf("%s_%d", name, max(uses[name], 2))
		}
		taken[names[i]], uses[name] = true, max(uses[name]-1, 1)
	}
	return names
}

func (r *csvReader) addRow() error {
	fields := r.scanner.Fields
	for len(fields) > len(r.columns) && r.areBlank(fields[len(fields)-1:]) {
		fields = fields[:len(fields)-1]
	}
	switch {
	case len(fields) > len(r.header):
		return r.rows.BadLine(r.line, "it has %d fields, but the header has %d", len(fields), len(r.header))
	case len(fields) > len(r.columns):
		r.openColumns(len(fields))
	case len(fields) < len(r.columns):
		r.shortRows.add(r.line)
	case r.repeatsHeader(fields):
		r.repeatedHeaders.add(r.line)
		return nil
	}
	r.rows.StartRow(r.line)
	for i, field := range fields {
		text := field.Text(r.record)
		if r.spaced && i > 0 {
			text = strings.TrimPrefix(text, " ")
		}
		r.rows.Add(r.columns[i], text)
	}
	return nil
}

// repeatsHeader finds where exports were joined end to end.
func (r *csvReader) repeatsHeader(fields []scan.Field) bool {
	if len(fields) < 2 || r.record[fields[1].Start:fields[1].End] != r.header[1] {
		return false
	}
	for i, field := range fields {
		if cleanName(field.Text(r.record)) != r.header[i] {
			return false
		}
	}
	return true
}
