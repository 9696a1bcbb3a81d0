// Command compact makes a WebAssembly file of Go's smaller and quicker. It
// blanks the parts of the runtime's tables that the engine does without, packs the data anew, and
// gives each function real loops.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
)

const (
	header      = "\x00asm\x01\x00\x00\x00"
	codeSection = 10
	dataSection = 11
	i32Const    = 0x41
	end         = 0x0b
)

func main() {
	if err := compactFile(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// compactFile leaves a module that it does not understand as it is, since that is only larger.
func compactFile(path string) error {
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	compacted, err := compact(module)
	if err != nil {
		log.Printf("%s is left as Go wrote it, and so larger than it need be: %v", path, err)
		return nil
	}
	return os.WriteFile(path, compacted, 0o644)
}

func unknownLayout(part string) error {
	return fmt.Errorf("wasm/compact does not know the layout of %s, as %s writes it", part, runtime.Version())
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

func compact(module reader) ([]byte, error) {
	if !bytes.HasPrefix(module, []byte(header)) {
		return nil, unknownLayout("the module's header")
	}
	out := slices.Clone(module.take(len(header)))
	for len(module) > 0 {
		id := module.take(1)[0]
		content := module.take(module.number())
		var err error
		switch id {
		case codeSection:
			content, err = restructureCode(content)
		case dataSection:
			content, err = compactData(content)
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, id), content)
	}
	return out, nil
}

func compactData(section []byte) ([]byte, error) {
	memory, err := joinSegments(section)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(stripTracebacks(memory), blankSpareBuckets(memory)); err != nil {
		return nil, err
	}
	return cutSegments(memory), nil
}

// joinSegments returns the memory that the data section initializes.
func joinSegments(section reader) ([]byte, error) {
	var memory []byte
	for range section.number() {
		if !bytes.Equal(section.take(2), []byte{0, i32Const}) { // memory 0, at a constant address
			return nil, unknownLayout("the data segments")
		}
		address := section.number()
		section.take(1) // end
		content := section.take(section.number())
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory, nil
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
