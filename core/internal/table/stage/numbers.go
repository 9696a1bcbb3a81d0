package stage

import (
	"math"
	"strings"

	"ppl-playground/core/internal/types"
	"ppl-playground/core/internal/vector"
)

// readNumbers reads a column with whichever decimal mark suits it.
func (f *finisher) readNumbers(n *node) (*attempt, error) {
	if n.values.kinds&untyped == 0 {
		return f.readNumbersWith(n, '.').attempt, nil
	}
	if n.declared.Type == nil && n.values.areDialled() {
		return f.start(n), nil
	}
	if f.Decimal != 0 {
		return f.readNumbersWith(n, f.Decimal).attempt, nil
	}
	point := f.readNumbersWith(n, '.')
	if point.fits() && !point.hadMark && !point.hadGroups {
		return point.attempt, nil
	}
	comma := f.readNumbersWith(n, ',')
	switch {
	case !point.fits() && comma.fits() && !comma.hadMark && f.Delimiter != ';' && n.declared.Type == nil:
		return point.attempt, nil // 1.234.567 may as well be a version
	case !point.fits() || !comma.fits():
		if point.fits() {
			note(&f.evidence.marks, '.')
		} else if comma.fits() {
			note(&f.evidence.marks, ',')
		}
		return better(point.attempt, comma.attempt), nil
	case f.Delimiter != ';' && !point.hadGroups:
		return point.attempt, nil
	case len(f.evidence.marks) == 1 && f.evidence.marks[0] == ',':
		return comma.attempt, nil
	case len(f.evidence.marks) == 1, f.Delimiter == ',' && f.lastRound:
		return point.attempt, nil
	}
	return point.attempt, f.ambiguous(point.attempt, comma.attempt,
		"does it have decimals or thousands?", `decimal option to "." or ","`)
}

// numberAttempt holds integers until the first value that is none, and floats from then on.
type numberAttempt struct {
	*attempt
	mark               byte
	integerType        *types.Type // that the field is declared as, or nil
	ints               []int64
	floats             []float64
	hadMark, hadGroups bool
	hadInexact         bool
}

func (f *finisher) readNumbersWith(n *node, mark byte) *numberAttempt {
	a, t := &numberAttempt{attempt: f.start(n), mark: mark}, n.declared.Type
	if t != nil && t.IsInteger() {
		a.integerType = t
	}
	if t != nil && t.IsFloat() {
		a.floats = make([]float64, n.values.count)
	} else {
		a.ints = make([]int64, n.values.count)
	}
	for c := range n.values.all() {
		digits, scale, ok := shortDecimal(c.text, mark)
		switch exact := -maxExactFloat <= digits && digits <= maxExactFloat; {
		case ok && exact && a.floats != nil && scale < len(powersOfTen):
			a.floats[c.index] = float64(digits) / powersOfTen[scale]
			a.hadMark = a.hadMark || scale > 0
		case ok && exact && scale == 0 && (t == nil || t.Holds(digits)):
			a.ints[c.index] = digits
		case !a.retry(c, func(text string) bool { return a.parse(c, text) }):
			return a
		}
	}
	a.finish(t)
	return a
}

// areDialled is true of a column of numbers such as 555 123 456. Amounts would differ in length.
func (c *cells) areDialled() bool {
	length := 0
	for cell := range c.all() {
		if cell.kind == null {
			continue
		}
		if strings.Count(strings.TrimSpace(cell.text), " ") < 2 || strings.ContainsAny(cell.text, ".,") ||
			length != 0 && len(cell.text) != length {
			return false
		}
		length = len(cell.text)
	}
	return true
}

func (a *numberAttempt) parse(c cell, text string) bool {
	plain, ok, inferring := text, true, a.field.declared.Type == nil
	if c.kind == untyped {
		plain, ok = plainNumber(text, a.mark)
		a.hadMark = a.hadMark || strings.IndexByte(text, a.mark) >= 0
		a.hadGroups = a.hadGroups || len(plain) < len(text)
	}
	if !ok || inferring && isLabel(plain) {
		return false
	}
	n, ok := parseNumeral(plain)
	switch {
	case !ok:
		return false
	case a.integerType != nil:
		whole, ok := n.truncated()
		if a.ints[c.index] = whole; ok && !n.isWhole && float64(whole) != n.float && a.truncated.text == "" {
			a.truncated = c
		}
		return ok && a.integerType.Holds(whole)
	case n.isWhole && a.floats == nil:
		a.ints[c.index], a.hadInexact = n.whole, a.hadInexact || n.isInexact
		return true
	case inferring && (n.isInexact || a.hadInexact):
		return false
	case a.floats == nil:
		a.floats = make([]float64, len(a.ints))
		for i, whole := range a.ints[:c.index] {
			a.floats[i] = float64(whole)
		}
		a.ints = nil
	}
	a.floats[c.index] = n.float
	return a.field.declared.Type != types.Float || math.Abs(n.float) <= math.MaxFloat32
}

func (a *numberAttempt) finish(t *types.Type) {
	switch {
	case a.floats == nil && t == nil:
		a.column = vector.NewInts(types.BigInt, a.ints, a.valid)
	case a.floats == nil:
		a.column = vector.NewInts(t, a.ints, a.valid)
	case t == nil:
		a.column = vector.NewFloats(types.Double, a.floats, a.valid)
	default:
		a.column = vector.From(t, a.floats, a.valid)
	}
}
