// Command compact makes a WebAssembly file of Go's smaller, and so quicker to fetch and start. It
// blanks the parts of the runtime's tables that the engine does without, and packs the data anew.
package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"os"
	"slices"
)

const (
	headerLength = 8
	dataSection  = 11
	i32Const     = 0x41
	end          = 0x0b
)

func main() {
	module, err := os.ReadFile(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[1], compact(module), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type reader []byte

func (r *reader) take(length int) []byte {
	taken := (*r)[:length]
	*r = (*r)[length:]
	return taken
}

// number reads LEB128. A signed number that is not negative reads the same.
func (r *reader) number() int {
	n, length := binary.Uvarint(*r)
	r.take(length)
	return int(n)
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}

func compact(module reader) []byte {
	out := slices.Clone(module.take(headerLength))
	for len(module) > 0 {
		id := module.take(1)[0]
		content := module.take(module.number())
		if id == dataSection {
			memory := joinSegments(content)
			stripLines(memory)
			blankSpareBuckets(memory)
			content = cutSegments(memory)
		}
		out = appendSized(append(out, id), content)
	}
	return out
}

func joinSegments(section reader) []byte {
	var memory []byte
	for range section.number() {
		section.take(2) // memory 0, i32.const
		address := section.number()
		section.take(1) // end
		content := section.take(section.number())
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory
}

// cutSegments leaves out only long runs of zeros. Go's linker also cuts at short ones, which gzip handles better.
func cutSegments(memory []byte) []byte {
	var segments []byte
	count, gap := uint64(0), make([]byte, 256)
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		content, after, _ := bytes.Cut(rest, gap)
		segments = appendAddress(append(segments, 0, i32Const), len(memory)-len(rest))
		segments, rest = appendSized(append(segments, end), content), bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, count), segments...)
}

// appendAddress writes signed LEB128, in which a number's last byte has a sign bit.
func appendAddress(out []byte, address int) []byte {
	for ; address >= 0x40; address >>= 7 {
		out = append(out, byte(address)|0x80)
	}
	return append(out, byte(address))
}
