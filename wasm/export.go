//go:build js && wasm && export

package main

import (
	"fmt"

	"ppl-playground/core"
	"ppl-playground/core/export"
)

// With the tag "export" this file takes the place of methods.go, and the program is ppl-export.wasm.

type exportParams struct {
	PPL     string         `json:"ppl"`
	Schemas []core.Schema  `json:"schemas"`
	Options export.Options `json:"options"`
}

// dispatch runs a method of web/src/client/exporter.ts. Each call brings the schemas, so nothing is kept.
func dispatch(c call, method string) (any, error) {
	switch method {
	case "export":
		return with(c, func(p exportParams) (any, error) {
			engine := core.New()
			for _, schema := range p.Schemas {
				engine.Declare(schema)
			}
			return export.Query(c, engine, p.PPL, p.Options)
		})
	case "close":
		return nil, nil
	}
	return nil, fmt.Errorf("ppl-export.wasm has no method %q; it may come from another release than ppl.js", method)
}
