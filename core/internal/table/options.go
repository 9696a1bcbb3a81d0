package table

import "encoding/json"

// Options settle what a file leaves open. The zero value detects everything.
type Options struct {
	Format       string            // csv, tsv, json, ndjson, logfmt or text
	Encoding     string            // utf-8, utf-16le, utf-16be, windows-1252 or latin1
	FileName     string            // its extension hints at the format
	Mapping      json.RawMessage   // an OpenSearch index mapping
	Types        map[string]string // by dotted path, a PPL or OpenSearch type; overrides the mapping
	DateOrder    string            // dmy, mdy or ymd
	Decimal      string            // "." or ","
	Delimiter    string            // of a CSV file
	SkipBadLines bool              // leave out bad lines with a warning, rather than fail
}
