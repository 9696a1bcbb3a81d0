package main

import (
	"encoding/binary"
	"slices"
)

// restructureCode rewrites each function of the code section. It changes nothing that they do.
func restructureCode(section reader) ([]byte, error) {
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
		if f := cutIntoParts(code); f != nil {
			code = f.withLoops()
		}
		rewritten := slices.Clone(body[:len(body)-len(rest)])
		for _, in := range shorten(code) {
			rewritten = append(rewritten, in...)
		}
		out = appendSized(out, rewritten)
	}
	return out, nil
}
