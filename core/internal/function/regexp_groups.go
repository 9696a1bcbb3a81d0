package function

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"ppl-playground/core/internal/function/grok"
	"ppl-playground/core/internal/function/regex"
	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// These give a struct with a field for each name in a pattern, so that it runs once for all of them.
func init() {
	twoStrings := Params(types.String, types.String)
	declare(Family{Name: "internal", Internal: true, Functions: []*Function{{
		Name:      "parse",
		Doc:       "Matches the whole text. A group that takes no part is empty.",
		Overloads: []Overload{{Params: twoStrings, Bind: bindParseGroups}},
	}, {
		Name:      "grok",
		Doc:       "Finds a grok pattern in the text. A name that takes no part is empty.",
		Overloads: []Overload{{Params: twoStrings, Bind: bindGrokGroups}},
	}, {
		Name:      "rex",
		Doc:       "Finds up to so many matches. A last argument names one more field, for the offsets in the first.",
		Overloads: []Overload{{Params: Params(types.String, types.String, types.Int, types.String), Optional: 1, Bind: bindRexGroups}},
	}}})
}

// groupExtractor is the settings of one call.
type groupExtractor struct {
	*regexScanner
	fields     []regex.Field
	orEmpty    bool // rather than null
	maxMatches int  // beyond one, each field is an array
	offsets    string
}

func bindParseGroups(c *Call) (*Impl, error) {
	pattern, err := regex.CompileWhole(c.Args[1].Value.(string))
	if err != nil {
		return nil, err
	}
	return (&groupExtractor{regexScanner: newRegexScanner(pattern, c.Env), fields: pattern.Fields(), orEmpty: true}).impl(), nil
}

func bindGrokGroups(c *Call) (*Impl, error) {
	pattern, fields, err := grok.Compile(c.Args[1].Value.(string))
	if err != nil {
		return nil, err
	}
	return (&groupExtractor{regexScanner: newRegexScanner(pattern, c.Env), fields: fields, orEmpty: true}).impl(), nil
}

func bindRexGroups(c *Call) (*Impl, error) {
	pattern, err := regex.Compile(c.Args[1].Value.(string))
	if err != nil {
		return nil, err
	}
	x := &groupExtractor{regexScanner: newRegexScanner(pattern, c.Env), fields: pattern.Fields(), maxMatches: int(c.Args[2].Value.(int64))}
	if len(c.Args) > 3 {
		x.offsets = c.Args[3].Value.(string)
	}
	return x.impl(), nil
}

func (x *groupExtractor) impl() *Impl {
	x.maxMatches = max(x.maxMatches, 1)
	each, t := types.String, types.StructOf()
	if x.maxMatches > 1 {
		each = types.ArrayOf(types.String)
	}
	for _, field := range x.fields {
		t.Fields = append(t.Fields, types.Field{Name: field.Name, Type: each})
	}
	if x.offsets != "" {
		t.Fields = append(t.Fields, types.Field{Name: x.offsets, Type: types.String})
	}
	found := make([][]groupPiece, len(x.fields))
	return &Impl{Type: t, Run: func(in Input) (*vector.Vector, error) {
		if err := x.find(found, in.Args[0]); err != nil {
			return nil, err
		}
		var columns []*vector.Vector
		for _, pieces := range found {
			if x.maxMatches > 1 {
				columns = append(columns, x.arrays(each, pieces, in.Len))
			} else {
				columns = append(columns, x.strings(pieces, in.Len))
			}
		}
		if x.offsets != "" {
			columns = append(columns, x.describeOffsets(found, in.Len))
		}
		return vector.NewStruct(t, in.Len, columns, vector.Bitmap{}), nil
	}}
}

// groupPiece is the bytes of a row that a group took.
type groupPiece struct{ row, start, end int32 }

// find lists each field's pieces, in the order of rows.
func (x *groupExtractor) find(found [][]groupPiece, v *vector.Vector) error {
	for i := range found {
		found[i] = found[i][:0]
	}
	size := 0
	for _, row := range x.candidates(v) {
		x.turnTo(row)
		for count := 0; count < x.maxMatches && x.Next(); count++ {
			for i := range x.fields {
				for _, group := range x.fields[i].Groups {
					if start, end := x.Span(group); start >= 0 {
						found[i], size = append(found[i], groupPiece{row, int32(start), int32(end)}), size+end-start
						break
					}
				}
			}
		}
		if x.Err() != nil {
			return x.Err()
		}
	}
	return x.env.Afford(size)
}

func (x *groupExtractor) text(p groupPiece) string { return x.texts.At(int(p.row))[p.start:p.end] }

func (x *groupExtractor) strings(pieces []groupPiece, length int) *vector.Vector {
	offsets, present := make([]int32, length+1), make([]byte, (length+7)/8)
	for _, p := range pieces {
		offsets[p.row+1] = p.end - p.start
		present[p.row>>3] |= 1 << (p.row & 7)
	}
	for row := range length {
		offsets[row+1] += offsets[row]
	}
	bytes := make([]byte, offsets[length])
	for _, p := range pieces {
		copy(bytes[offsets[p.row]:], x.text(p))
	}
	if x.orEmpty || len(pieces) == length {
		present = nil
	}
	return vector.NewStrings(types.String, offsets, bytes, vector.Bitmap{Bits: present})
}

func (x *groupExtractor) arrays(t *types.Type, pieces []groupPiece, length int) *vector.Vector {
	b := vector.NewBuilder(t)
	for row := range int32(length) {
		if len(pieces) == 0 || pieces[0].row != row {
			b.AppendNull()
			continue
		}
		for ; len(pieces) > 0 && pieces[0].row == row; pieces = pieces[1:] {
			b.Elements().AppendString(x.text(pieces[0]))
		}
		b.EndList()
	}
	return b.Finish()
}

// describeOffsets gives the first and last character of each field's first piece, as in "a=0-3&b=5-5".
func (x *groupExtractor) describeOffsets(found [][]groupPiece, length int) *vector.Vector {
	byName := vector.Sequence(0, len(x.fields))
	slices.SortFunc(byName, func(i, j int32) int { return cmp.Compare(x.fields[i].Name, x.fields[j].Name) })
	rest, b := slices.Clone(found), vector.NewBuilder(types.String)
	var text []byte
	for row := range int32(length) {
		text = text[:0]
		for _, i := range byName {
			for len(rest[i]) > 0 && rest[i][0].row < row {
				rest[i] = rest[i][1:]
			}
			if len(rest[i]) > 0 && rest[i][0].row == row {
				text = x.appendOffsets(append(text, '&'), x.fields[i].Name, rest[i][0])
			}
		}
		if len(text) == 0 {
			b.AppendNull()
		} else {
			b.AppendString(string(text[1:]))
		}
	}
	return b.Finish()
}

func (x *groupExtractor) appendOffsets(out []byte, name string, p groupPiece) []byte {
	first := utf8.RuneCountInString(x.texts.At(int(p.row))[:p.start])
	out = strconv.AppendInt(append(append(out, name...), '='), int64(first), 10)
	return strconv.AppendInt(append(out, '-'), int64(first+utf8.RuneCountInString(x.text(p))-1), 10)
}
