package main

import (
	"bytes"
	"encoding/binary"
)

// Go computes addresses and truth values in 64 bits, and then narrows them. This file spells the
// commonest such sequences with fewer instructions, which a browser compiles and runs sooner.

// shorten passes over the code once. Each instruction may merge with those just before it.
func shorten(code []instruction) (out []instruction) {
	for _, in := range code {
		out = append(out, in)
		switch opcode := in.opcode(); {
		case opcode == opNop:
			out = out[:len(out)-1]
		case opcode == i32Wrap, opcode == i32IsZero, opcode == i64IsZero:
			out = mergeLastTwo(out)
		case opcode == end:
			out = branchOnCondition(out)
		case isLoad(opcode):
			out[len(out)-1] = access(opcode, in.offset())
			out = foldOffset(out, len(out)-1)
		case isStore(opcode):
			out[len(out)-1] = access(opcode, in.offset())
			out = foldOffset(out, startOfValue(out, len(out)-1))
		}
	}
	return out
}

// merged gives, for an instruction and the conversion or test of its result, the one that does both.
var merged = map[[2]byte]byte{
	{i64Extend, i64IsZero}: i32IsZero,
	// Loads of 8 bytes, of 4, and of 1 and 2 without a sign.
	{0x29, i32Wrap}: 0x28, {0x34, i32Wrap}: 0x28, {0x35, i32Wrap}: 0x28, {0x31, i32Wrap}: 0x2d, {0x33, i32Wrap}: 0x2f,
	// Comparisons of i64: == and !=, then < and >=, and > and <=, each with a sign and without.
	{0x51, i32IsZero}: 0x52, {0x52, i32IsZero}: 0x51,
	{0x53, i32IsZero}: 0x59, {0x59, i32IsZero}: 0x53, {0x54, i32IsZero}: 0x5a, {0x5a, i32IsZero}: 0x54,
	{0x55, i32IsZero}: 0x57, {0x57, i32IsZero}: 0x55, {0x56, i32IsZero}: 0x58, {0x58, i32IsZero}: 0x56,
}

func mergeLastTwo(code []instruction) []instruction {
	rest, first, second := code[:len(code)-2], code[len(code)-2], code[len(code)-1]
	if first.opcode() == i64Extend && second.opcode() == i32Wrap {
		return rest
	}
	opcode, merges := merged[[2]byte{first.opcode(), second.opcode()}]
	switch {
	case !merges:
		return code
	case isLoad(opcode):
		return append(rest, access(opcode, first.offset()))
	default:
		return append(rest, instruction{opcode})
	}
}

// branchOnCondition turns `if br end` into br_if.
func branchOnCondition(code []instruction) []instruction {
	n := len(code)
	if n < 3 || !bytes.Equal(code[n-3], []byte{opIf, noResult}) || code[n-2].opcode() != opBr || code[n-2].number() == 0 {
		return code
	}
	return append(code[:n-3], branch(opBrIf, code[n-2].number()-1))
}

// foldOffset moves a constant from the address that ends before an index to the access that ends the code.
func foldOffset(code []instruction, addressEnd int) []instruction {
	// An access adds without wrapping around. Go's memory starts above this size, so the rest of the sum is not negative.
	const largestFolded = 4096
	start := addressEnd - 3
	if start < 1 || code[start].opcode() != i64Const || code[start+1].opcode() != i64Add || code[start+2].opcode() != i32Wrap {
		return code
	}
	added, isSmall := code[start].constantBelow(largestFolded)
	if !isSmall {
		return code
	}
	last, value := code[len(code)-1], code[addressEnd:len(code)-1]
	folded := mergeLastTwo(append(code[:start], instruction{i32Wrap}))
	return append(append(folded, value...), access(last.opcode(), last.offset()+added))
}

// startOfValue returns where the instructions start that compute the value before an index, or 0 if they are not plain.
func startOfValue(code []instruction, index int) int {
	for wanted := 1; wanted > 0; {
		index--
		switch opcode := code[index].opcode(); {
		case opcode == opLocalGet, opcode == opGlobalGet, opcode == i32Const, opcode == i64Const:
			wanted--
		case opcode == i64Add:
			wanted++
		case !isLoad(opcode) && opcode != i32Wrap && opcode != i64Extend:
			return 0
		}
	}
	return index
}

// access is a load or a store. Its alignment is only a hint, which browsers ignore.
func access(opcode byte, offset int) instruction {
	return binary.AppendUvarint([]byte{opcode, 0}, uint64(offset))
}
