// Package asm assembles one WebAssembly function, from Go code that reads like the function:
//
//	values, length := f.Array(asm.I64), f.Arg(asm.I32)
//	sum := f.Var(asm.I64)
//	f.For(0, length, 1, func(i asm.Value) {
//		f.Set(sum, sum.Add(values.At(i)))
//	})
//
// A parameter of type any takes a Value, or a Go number that becomes a constant of the type needed.
package asm

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// Argument is one entry of the list whose address the function is called with.
type Argument struct {
	Number  uint64
	Address unsafe.Pointer
	Kind    Kind
}

// Kind says which parts of an Argument are used.
type Kind byte

// The kinds of argument. Each is a letter, so that a Signature prints legibly.
const (
	NumberKind  Kind = 'n'
	AddressKind Kind = 'a'
	BothKind    Kind = 'b'
)

// Signature is the kinds of a function's arguments, in order.
type Signature []Kind

// Accepts reports whether the arguments are as many, and of the same kinds, as were declared.
func (s Signature) Accepts(arguments []Argument) bool {
	if len(s) != len(arguments) {
		return false
	}
	for i, kind := range s {
		if arguments[i].Kind != kind {
			return false
		}
	}
	return true
}

// Func is a function being written. It returns an I32, which is zero unless Return says otherwise.
type Func struct {
	prologue, body []byte
	locals         []Type
	hoisted        map[string]Value // by their code
	signature      Signature
	depth          int // of open blocks
	loopDepth      int // the depth just inside the block that Break leaves
}

const (
	opLoop     = 0x03
	opIf       = 0x04
	opElse     = 0x05
	opEnd      = 0x0b
	opBrIf     = 0x0d
	opReturn   = 0x0f
	opLocalGet = 0x20
	opLocalSet = 0x21
	noResult   = 0x40
)

// Arg declares the next argument as a number.
func (f *Func) Arg(t Type) Value {
	_, number := f.declare(NumberKind, U8, t)
	return number
}

// Array declares the next argument as the address of elements.
func (f *Func) Array(element Type) Array {
	array, _ := f.declare(AddressKind, element, I32)
	return array
}

// ArrayAndArg declares the next argument as both an address and a number.
func (f *Func) ArrayAndArg(element, t Type) (Array, Value) { return f.declare(BothKind, element, t) }

func (f *Func) declare(kind Kind, element, t Type) (Array, Value) {
	list, offset := local(I32, 0), len(f.signature)*int(unsafe.Sizeof(Argument{}))
	f.signature = append(f.signature, kind)
	base := f.Hoist(list.Field(I32, offset+int(unsafe.Offsetof(Argument{}.Address))))
	return Array{base, element}, f.Hoist(list.Field(t, offset))
}

// Var declares a variable. It is zero when the function starts.
func (f *Func) Var(t Type) Value {
	f.locals = append(f.locals, t)
	return local(t, len(f.locals))
}

func local(t Type, index int) Value {
	return Value{
		typ:   t,
		code:  appendUnsigned([]byte{opLocalGet}, index),
		store: appendUnsigned([]byte{opLocalSet}, index),
	}
}

// Let computes a value here and now, into a new variable.
func (f *Func) Let(v Value) Value {
	variable := f.Var(v.typ)
	f.Set(variable, v)
	return variable
}

// Hoist computes a value once, when the function starts. Equal values share a variable, so
// assign to none but an argument's.
func (f *Func) Hoist(v Value) Value {
	if variable, ok := f.hoisted[string(v.code)]; ok && variable.typ == v.typ {
		return variable
	}
	variable := f.Var(v.typ)
	f.hoisted[string(v.code)] = variable
	f.prologue = append(append(f.prologue, v.code...), variable.store...)
	return variable
}

// Set assigns to a variable, an array's element or a field.
func (f *Func) Set(place Value, v any) {
	if place.store == nil {
		panic("asm: assignment to a computed value")
	}
	f.emit(place.address...)
	f.emit(Const(place.typ, v).code...)
	f.emit(place.store...)
}

// Increase adds to a variable, an array's element or a field.
func (f *Func) Increase(place Value, by any) { f.Set(place, place.Add(by)) }

// If runs then when the condition is not zero.
func (f *Func) If(condition Value, then func()) {
	f.emit(Const(I32, condition).code...)
	f.block(opIf, then)
}

// IfElse runs then when the condition is not zero, and otherwise when it is.
func (f *Func) IfElse(condition Value, then, otherwise func()) {
	f.If(condition, func() {
		then()
		f.emit(opElse)
		otherwise()
	})
}

// While repeats the body for as long as the condition is not zero.
func (f *Func) While(condition Value, body func()) {
	f.If(condition, func() {
		outer := f.loopDepth
		f.loopDepth = f.depth
		f.block(opLoop, func() {
			body()
			f.emit(condition.code...)
			f.emit(opBrIf, 0)
		})
		f.loopDepth = outer
	})
}

// For counts from from, by step, while below to. It returns the counter.
func (f *Func) For(from, to any, step int, body func(i Value)) Value {
	i := f.Let(Const(I32, from))
	f.While(i.Lt(to), func() {
		body(i)
		f.Increase(i, step)
	})
	return i
}

// ForEach is For from 0 by 1, for a body so short that the loop's own work would count. It writes the
// body out several times, so BreakIf cannot be used in it.
func (f *Func) ForEach(length Value, body func(i Value)) {
	const copies = 4
	done := f.For(0, length.Sub(copies-1), copies, func(first Value) {
		for j := range copies {
			body(first.Add(j))
		}
	})
	f.For(done, length, 1, body)
}

// BreakIf leaves the innermost loop when the condition is not zero.
func (f *Func) BreakIf(condition Value) {
	f.emit(Const(I32, condition).code...)
	f.body = appendUnsigned(append(f.body, opBrIf), f.depth-f.loopDepth)
}

// Return ends the function with a result.
func (f *Func) Return(result any) {
	f.emit(Const(I32, result).code...)
	f.emit(opReturn)
}

// ReturnIf ends the function with a result when the condition is not zero.
func (f *Func) ReturnIf(condition Value, result any) { f.If(condition, func() { f.Return(result) }) }

func (f *Func) block(opcode byte, body func()) {
	f.emit(opcode, noResult)
	f.depth++
	body()
	f.depth--
	f.emit(opEnd)
}

func (f *Func) emit(code ...byte) { f.body = append(f.body, code...) }

// Module returns a binary module that imports go.memory, and exports the function as run.
func Module(write func(*Func)) ([]byte, Signature) {
	f := Func{hoisted: map[string]Value{}}
	write(&f)
	locals := appendUnsigned(nil, len(f.locals))
	for _, t := range f.locals {
		locals = append(locals, 1, layouts[t].valueType)
	}
	code := slices.Concat(locals, f.prologue, f.body, Const(I32, 0).code, []byte{opEnd})

	const typeSection, importSection, functionSection, exportSection, codeSection = 1, 2, 3, 7, 10
	return slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		section(typeSection, []byte("\x60\x01\x7f\x01\x7f")),           // func(i32) i32
		section(importSection, []byte("\x02go\x06memory\x02\x00\x00")), // a memory of any size
		section(functionSection, []byte{0}),                            // of type 0
		section(exportSection, []byte("\x03run\x00\x00")),              // function 0
		section(codeSection, sized(code)),
	), f.signature
}

// section returns a section of one entry.
func section(id byte, entry []byte) []byte {
	return append([]byte{id}, sized(append([]byte{1}, entry...))...)
}

func sized(contents []byte) []byte { return append(appendUnsigned(nil, len(contents)), contents...) }

func appendUnsigned(code []byte, n int) []byte { return binary.AppendUvarint(code, uint64(n)) }

// appendSigned appends signed LEB128, which differs from Go's zigzag varints.
func appendSigned(code []byte, n int64) []byte {
	for ; n < -64 || n > 63; n >>= 7 {
		code = append(code, byte(n)|0x80)
	}
	return append(code, byte(n)&0x7f)
}
