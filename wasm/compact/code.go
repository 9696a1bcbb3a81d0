package main

import (
	"bytes"
	"encoding/binary"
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
//	end
//	i32.const 1
//
// This file makes the branches within that shape shorter, and changes nothing that they do.

// shortenBranches rewrites the code section.
func shortenBranches(section reader) ([]byte, error) {
	count := section.number()
	out := binary.AppendUvarint(nil, uint64(count))
	for range count {
		body := section.take(section.number())
		rest := reader(body)
		for range rest.number() { // the locals
			rest.number()
			rest.take(1)
		}
		code, err := decode(rest)
		if err != nil {
			return nil, err
		}
		rewritten := slices.Clone(body[:len(body)-len(rest)])
		for _, in := range branchOnConditions(returnAtOnce(enterDirectly(jumpForwardDirectly(code)))) {
			rewritten = append(rewritten, in...)
		}
		out = appendSized(out, rewritten)
	}
	return out, nil
}

// blocks holds the position of each open block's first instruction, outermost first.
type blocks []int

func (open *blocks) pass(code []instruction, i int) {
	if code[i].opensBlock() {
		*open = append(*open, i)
	} else if code[i].opcode() == end && len(*open) > 0 {
		*open = (*open)[:len(*open)-1]
	}
}

// labelled returns the block that a branch's label means, or -1 for the function itself.
func (open blocks) labelled(label int) int {
	if label == len(open) {
		return -1
	}
	return open[len(open)-1-label]
}

// jumpForwardDirectly makes a jump to a later part leave the block that ends there, and spares it the table.
func jumpForwardDirectly(code []instruction) (out []instruction) {
	var open blocks
	var parts []int // for each value of local 0, the block that the table leaves
	loop := -1
	for i := 0; i < len(code); i++ {
		if parts == nil && isDispatch(code, i, open) {
			labels := reader(code[i][1:])
			for range labels.number() + 1 {
				parts = append(parts, open.labelled(labels.number()))
			}
			loop = open[slices.IndexFunc(open, func(start int) bool { return code[start].opcode() == opLoop })]
		}
		if parts != nil && isJump(code[i:]) && open.labelled(code[i+2].number()) == loop {
			level, stillOpen := slices.BinarySearch(open, parts[min(code[i].number(), len(parts)-1)])
			if stillOpen {
				out = append(out, branch(opBr, len(open)-1-level))
				i += 2
				continue
			}
		}
		open.pass(code, i)
		out = append(out, code[i])
	}
	return out
}

func enterDirectly(code []instruction) []instruction {
	for i := 1; i < len(code); i++ {
		if code[i].opcode() == opBrTable && bytes.Equal(code[i-1], []byte{opLocalGet, 0}) {
			labels := reader(code[i][1:])
			labels.number()
			return slices.Insert(code, i-1, code[i-1], instruction{0x45}, branch(opBrIf, labels.number()))
		}
	}
	return code
}

// isDispatch reports whether an instruction is the table on local 0, with only blocks between it and the start of a loop.
func isDispatch(code []instruction, i int, open blocks) bool {
	if code[i].opcode() != opBrTable || !bytes.Equal(code[i-1], []byte{opLocalGet, 0}) {
		return false
	}
	start := i - 2
	for start >= 0 && code[start].opcode() == opBlock {
		start--
	}
	isLoop := func(at int) bool { return code[at].opcode() == opLoop }
	first := slices.IndexFunc(open, isLoop)
	return first >= 0 && open[first] == start
}

func isJump(code []instruction) bool {
	return len(code) > 2 && code[0].opcode() == i32Const && bytes.Equal(code[1], []byte{opLocalSet, 0}) && code[2].opcode() == opBr
}

// returnAtOnce replaces each branch out of the outermost block by the return that follows it. That
// is longer, but always the same, where the branch's label is a number that gzip cannot predict.
func returnAtOnce(code []instruction) (out []instruction) {
	exit := []instruction{{end}, {i32Const, 1}, {end}}
	last := len(code) - len(exit)
	if last < 0 || !slices.EqualFunc(code[last:], exit, func(a, b instruction) bool { return bytes.Equal(a, b) }) {
		return code
	}
	var open blocks
	for i := range last {
		open.pass(code, i)
	}
	outermost := open[0]
	if code[outermost].opcode() != opBlock {
		return code
	}
	open = nil
	for i, in := range code {
		if in.opcode() == opBrIf && open.labelled(in.number()) == outermost {
			in = instruction{opIf, noResult, i32Const, 1, opReturn, end}
		}
		open.pass(code, i)
		out = append(out, in)
	}
	return out
}

// branchOnConditions turns `if br end` into br_if.
func branchOnConditions(code []instruction) (out []instruction) {
	for i := 0; i < len(code); i++ {
		isGuardedBranch := i+2 < len(code) && bytes.Equal(code[i], []byte{opIf, noResult}) &&
			code[i+1].opcode() == opBr && code[i+1].number() > 0 && code[i+2].opcode() == end
		if isGuardedBranch {
			out = append(out, branch(opBrIf, code[i+1].number()-1))
			i += 2
		} else {
			out = append(out, code[i])
		}
	}
	return out
}
