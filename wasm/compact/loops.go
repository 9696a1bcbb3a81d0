package main

import (
	"encoding/binary"
	"slices"
)

// A browser compiles Go's one loop around a whole function badly: every jump goes through a table, with
// every variable in memory. So this file writes the parts out again, with a loop for each real one. A
// jump forward leaves a block, and a jump back repeats a loop. Only what enters a loop in its middle,
// as a resumed function does, still meets a table, at the head of that loop.

// span is some parts in a row.
type span struct{ first, last int }

func (s span) has(part int) bool { return s.first <= part && part <= s.last }

// layout is a function being written.
type layout struct {
	*function
	loopEnd      map[int]int // the last part of the loop that starts at a part
	earliestJump map[int]int // the first part that jumps forward to a part
	open         []label     // outermost first
	out          []instruction
}

// label is a block that ends where some parts start, or a loop around them.
type label struct {
	span
	isLoop bool
}

func (f *function) withLoops() []instruction {
	l := layout{function: f, loopEnd: map[int]int{}, earliestJump: map[int]int{}, out: slices.Clone(f.prologue)}
	for from, to := range f.jumps {
		if to <= from {
			l.loopEnd[to] = from
		} else if _, known := l.earliestJump[to]; !known {
			l.earliestJump[to] = from
		}
	}
	l.nestLoops()
	l.writeSpan(span{0, len(f.parts) - 1}, false)
	return append(l.out, instruction{opUnreachable}, instruction{end})
}

// nestLoops stretches each loop over those that start within it.
func (l *layout) nestLoops() {
	for first := len(l.parts) - 1; first >= 0; first-- {
		last, isLoop := l.loopEnd[first]
		for inner := first + 1; isLoop && inner <= last; inner++ {
			last = max(last, l.loopEnd[inner])
			l.loopEnd[first] = last
		}
	}
}

// pieces cuts a span into its loops, and its parts outside those.
func (l *layout) pieces(s span, isLoop bool) (pieces []label) {
	for first := s.first; first <= s.last; first = pieces[len(pieces)-1].last + 1 {
		last, startsLoop := l.loopEnd[first]
		isOwnHead := isLoop && first == s.first
		if startsLoop && !isOwnHead {
			pieces = append(pieces, label{span{first, last}, true})
		} else {
			pieces = append(pieces, label{span{first, first}, false})
		}
	}
	return pieces
}

// isEntry reports whether a part can be reached from outside a span.
func (l *layout) isEntry(part int, s span) bool {
	from, isTarget := l.earliestJump[part]
	return l.isResumable(part) || isTarget && from < s.first
}

func (l *layout) hasEntry(within, s span) bool {
	for part := within.first; part <= within.last; part++ {
		if l.isEntry(part, s) {
			return true
		}
	}
	return false
}

// needsTable is true of a span that can be entered after its start. Whoever enters it then sets local 0, to zero for the start.
func (l *layout) needsTable(s span) bool { return l.hasEntry(span{s.first + 1, s.last}, s) }

func (l *layout) isJumpedInto(s span) bool {
	for part := s.first; part <= s.last; part++ {
		if from, isTarget := l.earliestJump[part]; isTarget && from < s.first {
			return true
		}
	}
	return false
}

func (l *layout) writeSpan(s span, isLoop bool) {
	pieces, hasTable := l.pieces(s, isLoop), l.needsTable(s)
	for i, piece := range slices.Backward(pieces) {
		if i == 0 && hasTable || i > 0 && (l.isJumpedInto(piece.span) || l.hasEntry(piece.span, s)) {
			l.begin(opBlock, label{span: piece.span})
		}
	}
	if hasTable {
		l.writeTable(s)
	}
	for i, piece := range pieces {
		if piece.isLoop && i > 0 {
			l.aimAt(piece.span, 0)
		}
		if len(l.open) > 0 && l.open[len(l.open)-1] == (label{span: piece.span}) {
			l.end()
		}
		if piece.isLoop {
			l.begin(opLoop, piece)
			l.writeSpan(piece.span, true)
			l.end()
		} else {
			l.writePart(piece.first)
		}
	}
}

func (l *layout) begin(opcode byte, what label) {
	l.out, l.open = append(l.out, instruction{opcode, noResult}), append(l.open, what)
}

func (l *layout) end() { l.out, l.open = append(l.out, instruction{end}), l.open[:len(l.open)-1] }

// innermost returns the depth of the innermost open label that has a part.
func (l *layout) innermost(part int, isLoop bool) (depth int, found label) {
	for i, open := range slices.Backward(l.open) {
		if open.has(part) && open.isLoop == isLoop && (!isLoop || open.first == part) {
			return len(l.open) - 1 - i, open
		}
	}
	panic("a jump has no block to leave")
}

// writeTable leads each value of local 0 to its piece of a span. Zero, by far the commonest, is spared the table.
func (l *layout) writeTable(s span) {
	var labels []byte
	least, count, depth := -1, 0, 0
	for target, part := range l.partAt {
		if !s.has(part) {
			continue
		}
		if least < 0 {
			least = target
		}
		if l.isEntry(part, s) { // for any other value, the last label does as well
			depth, _ = l.innermost(part, false)
		}
		labels, count = binary.AppendUvarint(labels, uint64(depth)), count+1
	}
	l.out = append(l.out, instruction{opLocalGet, 0, i32IsZero}, branch(opBrIf, 0), instruction{opLocalGet, 0})
	if least > 0 {
		l.out = append(l.out, constant(least), instruction{i32Subtract})
	}
	l.out = append(l.out, append(binary.AppendUvarint([]byte{opBrTable}, uint64(count-1)), labels...))
}

// aimAt tells a loop where to start, if it asks.
func (l *layout) aimAt(loop span, target int) {
	if l.needsTable(loop) {
		l.out = append(l.out, constant(target), instruction{opLocalSet, 0})
	}
}

func (l *layout) writePart(index int) {
	depth := 0 // of the part's own blocks
	for _, s := range l.parts[index].steps {
		switch {
		case s.instruction == nil:
			l.writeJump(index, s.target, depth)
			continue
		case len(s.instruction) == 2 && s.opensBlock():
			depth++
		case s.opcode() == end:
			depth--
		}
		l.out = append(l.out, s.instruction)
	}
}

func (l *layout) writeJump(from, target, ownDepth int) {
	to := l.partOf(target)
	depth, found := l.innermost(to, to <= from)
	if to == found.first {
		target = 0
	}
	l.aimAt(found.span, target)
	l.out = append(l.out, branch(opBr, ownDepth+depth))
}
