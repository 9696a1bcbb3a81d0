package main

import (
	"bytes"
	"slices"
)

// Go must be able to resume a function after any call, so it gives each function this shape:
//
//	block                     leaving it returns 1, which unwinds the stack
//	  loop                    every jump sets local 0 to its target, and comes back here
//	    block block ...
//	      br_table            on local 0
//	    end  code of part 0
//	    end  code of part 1 ...
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// The outer block and the loop are left out where nothing uses them.

// function is code of that shape, without its blocks.
type function struct {
	prologue []instruction
	parts    []part
	partAt   []int // for each value of local 0
}

// part is code that is entered only at its start.
type part struct {
	steps []step
	calls bool
}

// step is an instruction or, without one, a jump.
type step struct {
	instruction
	target int // a value of local 0
}

// unwindIf stands for a branch out of the outer block. It is longer, but always the same, where a label is a number that gzip cannot predict.
var unwindIf = instruction{opIf, noResult, i32Const, 1, opReturn, end}

// cutIntoParts returns nil for code of another shape, as some of the runtime's assembly has.
func cutIntoParts(code []instruction) *function {
	start := slices.IndexFunc(code, instruction.opensBlock)
	table := slices.IndexFunc(code, func(in instruction) bool { return in.opcode() == opBrTable })
	if start < 0 || table <= start || !bytes.Equal(code[table-1], []byte{opLocalGet, 0}) {
		return nil
	}
	opened := code[start : table-1]
	if slices.ContainsFunc(opened, func(in instruction) bool { return in.opcode() != opBlock && in.opcode() != opLoop }) {
		return nil
	}
	f := &function{prologue: code[:start]}
	labels := reader(code[table][1:])
	for range labels.number() + 1 {
		f.partAt = append(f.partAt, labels.number())
	}
	count := f.partAt[len(f.partAt)-1] + 1
	around, rest := opened[:len(opened)-count], code[table+1:]
	for i := range count {
		var p *part
		if p, rest = cutPart(rest[1:], count-1-i, around); p == nil {
			return nil
		}
		f.parts = append(f.parts, *p)
	}
	return f
}

// cutPart reads up to the end of a block that it has not opened. Around it are the blocks of so many later parts, and then some others.
func cutPart(code []instruction, later int, around []instruction) (_ *part, rest []instruction) {
	p, depth := &part{}, 0
	// leaves returns the opcode of the block around all parts that a branch means, or 0.
	leaves := func(branch instruction) byte {
		if level := branch.number() - depth - later; level >= 0 && level < len(around) {
			return around[len(around)-1-level].opcode()
		}
		return 0
	}
	for i := 0; depth > 0 || code[i].opcode() != end; i++ {
		next := step{instruction: code[i]}
		switch opcode := next.opcode(); {
		case isJump(code[i:]) && leaves(code[i+2]) == opLoop:
			next, i = step{target: next.number()}, i+2
		case opcode == opBrIf && leaves(code[i]) == opBlock:
			next.instruction = unwindIf
		case opcode == opBrTable, (opcode == opBr || opcode == opBrIf) && next.number() >= depth:
			return nil, nil
		case opcode == opCall || opcode == opCallIndirect:
			p.calls = true
		case next.opensBlock():
			depth++
		case opcode == end:
			depth--
		}
		p.steps, rest = append(p.steps, next), code[i+1:]
	}
	if p.steps == nil {
		rest = code
	}
	return p, rest
}

func isJump(code []instruction) bool {
	return len(code) > 2 && code[0].opcode() == i32Const && bytes.Equal(code[1], []byte{opLocalSet, 0}) && code[2].opcode() == opBr
}

// partOf returns the part that a value of local 0 leads to.
func (f *function) partOf(target int) int { return f.partAt[min(target, len(f.partAt)-1)] }

// jumps yields the parts at the two ends of each jump.
func (f *function) jumps(yield func(from, to int) bool) {
	for from, p := range f.parts {
		for _, s := range p.steps {
			if s.instruction == nil && !yield(from, f.partOf(s.target)) {
				return
			}
		}
	}
}

// isResumable reports whether the runtime may enter at a part: after a call or, as with deferred ones, to make a call again.
func (f *function) isResumable(i int) bool { return i == 0 || f.parts[i].calls || f.parts[i-1].calls }
