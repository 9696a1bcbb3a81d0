// Package types defines PPL's types and which of them convert to which.
package types

import "slices"

// Kind is a type without its details. The numeric kinds are in order of width.
type Kind uint8

// The kinds.
const (
	NullKind Kind = iota
	BooleanKind
	TinyIntKind
	SmallIntKind
	IntKind
	BigIntKind
	FloatKind
	DoubleKind
	StringKind
	DateKind
	TimeKind
	TimestampKind
	IntervalKind
	IPKind
	BinaryKind
	GeoPointKind
	ArrayKind
	StructKind
	MapKind
	AnyKind
)

// OpenSearch reports a map as a struct.
var kindNames = [...]string{
	"undefined", "boolean", "tinyint", "smallint", "int", "bigint", "float", "double", "string", "date",
	"time", "timestamp", "interval", "ip", "binary", "geo_point", "array", "struct", "struct", "any",
}

// Type is immutable. Compare types by Kind or with Equal, not by address.
type Type struct {
	Kind     Kind
	Analyzed bool    // a string that is searched by its words: OpenSearch's text, not keyword
	Unit     string  // what an interval counts, in capitals, such as DAY
	Elem     *Type   // an array's elements; a map's entries, each a struct of key and value
	Fields   []Field // of a struct or geo_point

	// MultiValued marks an array in a field that is mapped as Elem, which is the type OpenSearch reports.
	MultiValued bool
	// Bare marks an array whose file also had lone values there. A lone element is shown without brackets.
	Bare bool
	// Row marks a struct that holds a row of fields, and so shows the null ones too.
	Row bool
}

// Field is a named part of a struct or table.
type Field struct {
	Name string
	Type *Type
}

// Paths lists the field and then, under their dotted names, the members of the objects within it.
func (f Field) Paths() []Field {
	paths, t := []Field{f}, f.Type
	if t.Kind == ArrayKind {
		t = t.Elem
	}
	if t.Kind == StructKind {
		for _, member := range t.Fields {
			paths = append(paths, Field{f.Name + "." + member.Name, member.Type}.Paths()...)
		}
	}
	return paths
}

// The types that have no details.
var (
	Null      = &Type{Kind: NullKind}
	Boolean   = &Type{Kind: BooleanKind}
	TinyInt   = &Type{Kind: TinyIntKind}
	SmallInt  = &Type{Kind: SmallIntKind}
	Int       = &Type{Kind: IntKind}
	BigInt    = &Type{Kind: BigIntKind}
	Float     = &Type{Kind: FloatKind}
	Double    = &Type{Kind: DoubleKind}
	String    = &Type{Kind: StringKind}
	Text      = &Type{Kind: StringKind, Analyzed: true}
	Date      = &Type{Kind: DateKind}
	Time      = &Type{Kind: TimeKind}
	Timestamp = &Type{Kind: TimestampKind}
	IP        = &Type{Kind: IPKind}
	Binary    = &Type{Kind: BinaryKind}
	GeoPoint  = &Type{Kind: GeoPointKind, Fields: []Field{{"lat", Double}, {"lon", Double}}}
	// Any holds values whose type differs from row to row, as in mvappend(1, 'a').
	Any = &Type{Kind: AnyKind}
)

// Interval returns the type of a count of units.
func Interval(unit string) *Type { return &Type{Kind: IntervalKind, Unit: unit} }

// ArrayOf returns the type of arrays of elem.
func ArrayOf(elem *Type) *Type { return &Type{Kind: ArrayKind, Elem: elem} }

// StructOf returns the type of objects with the given fields.
func StructOf(fields ...Field) *Type { return &Type{Kind: StructKind, Fields: fields} }

// MapOf returns the type of objects whose keys are known only at run time.
func MapOf(value *Type) *Type {
	return &Type{Kind: MapKind, Elem: StructOf(Field{"key", String}, Field{"value", value})}
}

// String returns the name that OpenSearch reports.
func (t *Type) String() string {
	if t.MultiValued {
		return t.Elem.String()
	}
	return kindNames[t.Kind]
}

// Equal reports whether the types hold the same values. Text and keyword strings do.
func (t *Type) Equal(u *Type) bool {
	return t == u || t.Kind == u.Kind && t.Unit == u.Unit && (t.Elem == nil || t.Elem.Equal(u.Elem)) &&
		slices.EqualFunc(t.Fields, u.Fields, func(f, g Field) bool { return f.Name == g.Name && f.Type.Equal(g.Type) })
}

// FieldIndex returns the position of a struct's field, or -1.
func (t *Type) FieldIndex(name string) int {
	return slices.IndexFunc(t.Fields, func(f Field) bool { return f.Name == name })
}

// IsInteger is true of tinyint, smallint, int and bigint.
func (t *Type) IsInteger() bool { return TinyIntKind <= t.Kind && t.Kind <= BigIntKind }

// IsFloat is true of float and double.
func (t *Type) IsFloat() bool { return t.Kind == FloatKind || t.Kind == DoubleKind }

// IsNumeric is true of integers and floats.
func (t *Type) IsNumeric() bool { return t.IsInteger() || t.IsFloat() }

// IsTemporal is true of date, time and timestamp.
func (t *Type) IsTemporal() bool { return DateKind <= t.Kind && t.Kind <= TimestampKind }

// IsNested is true of the types whose values have parts.
func (t *Type) IsNested() bool { return GeoPointKind <= t.Kind && t.Kind <= MapKind }

// Holds reports whether n is within the range of an integer type.
func (t *Type) Holds(n int64) bool {
	unusedBits := 64 - 8<<(t.Kind-TinyIntKind)
	return n<<unusedBits>>unusedBits == n
}
