package main

import (
	"encoding/binary"
	"fmt"
)

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	i64Const       = 0x42
	i64IsZero      = 0x50
	i64Add         = 0x7c
	i32Wrap        = 0xa7
	i64Extend      = 0xad
	i32IsZero      = 0x45
	i32Subtract    = 0x6b
	noResult       = 0x40
)

// instruction is an opcode and what follows it.
type instruction []byte

func branch(opcode byte, label int) instruction {
	return binary.AppendUvarint([]byte{opcode}, uint64(label))
}

func constant(n int) instruction { return appendAddress([]byte{i32Const}, n) }

func (in instruction) opcode() byte { return in[0] }

// number returns the first immediate, if that is not negative.
func (in instruction) number() int { return new(reader(in[1:])).number() }

// constantBelow returns the value of a constant, if that is from 0 up to a limit.
func (in instruction) constantBelow(limit int) (value int, ok bool) {
	const signBit = 0x40
	if len(in) > 3 || in[len(in)-1]&signBit != 0 {
		return 0, false
	}
	return in.number(), in.number() < limit
}

// offset returns what a load or a store adds to its address.
func (in instruction) offset() int { return new(reader(in[2:])).number() }

func isLoad(opcode byte) bool  { return 0x28 <= opcode && opcode <= 0x35 }
func isStore(opcode byte) bool { return 0x36 <= opcode && opcode <= 0x3e }

func (in instruction) opensBlock() bool { return in[0] == opBlock || in[0] == opLoop || in[0] == opIf }

// decode cuts a function's code into instructions. It knows those that Go emits.
func decode(code reader) (instructions []instruction, err error) {
	for len(code) > 0 {
		start := code
		if err := code.skipImmediates(code.take(1)[0]); err != nil {
			return nil, err
		}
		instructions = append(instructions, instruction(start[:len(start)-len(code)]))
	}
	return instructions, nil
}

func (r *reader) skipImmediates(opcode byte) error {
	numbers := 0
	switch {
	case opcode == opBrTable:
		numbers = r.number() + 1
	case opcode == opCallIndirect, isLoad(opcode), isStore(opcode):
		numbers = 2
	case opBlock <= opcode && opcode <= opIf, opcode == opBr, opcode == opBrIf, opcode == opCall: // blocks, branches, call
		numbers = 1
	case opLocalGet <= opcode && opcode <= 0x24, 0x3f <= opcode && opcode <= 0x42: // variables, the memory's size, integers
		numbers = 1
	case opcode == 0x43: // f32.const
		r.take(4)
	case opcode == 0x44: // f64.const
		r.take(8)
	case opcode == 0xfc:
		const memoryCopy, memoryFill = 10, 11 // the others are conversions
		numbers = map[int]int{memoryCopy: 2, memoryFill: 1}[r.number()]
	case opcode <= 0x01, opcode == 0x05, opcode == end, opcode == opReturn, opcode == 0x1a, opcode == 0x1b, 0x45 <= opcode && opcode <= 0xc4:
	default:
		return unknownLayout(fmt.Sprintf("the instruction %#x", opcode))
	}
	for range numbers {
		for r.take(1)[0] >= 0x80 { // of any sign and size
		}
	}
	return nil
}
