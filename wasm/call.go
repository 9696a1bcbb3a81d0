//go:build js && wasm

package main

import "encoding/json"

// call is what a method has to work with.
type call struct {
	*request
	catalog int
	params  []byte
}

// with decodes the call's parameters, and gives them to run.
func with[P any](c call, run func(P) (any, error)) (any, error) {
	var p P
	if err := json.Unmarshal(c.params, &p); err != nil {
		return nil, invalidOptions(err)
	}
	return run(p)
}
