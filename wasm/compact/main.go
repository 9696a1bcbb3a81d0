// Command compact makes a WebAssembly file of Go's smaller: it drops the line numbers, and joins the data.
//
// Go's linker leaves out runs of zeros by cutting the data into 100,000 segments. Gzip does that
// better, and one segment is also quicker to validate and copy at start-up.
package main

import (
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
			content = appendSized([]byte{1, 0, i32Const, 0, end}, memory)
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
