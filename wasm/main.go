//go:build js && wasm

// Command wasm is ppl.wasm: it passes requests from web/src/client/worker to package core, and replies back.
package main

import "syscall/js"

func main() {
	tuneCollector()
	js.Global().Set("pplProgram", map[string]any{
		"serve": entry(func(id int32, args []js.Value) {
			go begin(id).serve(args[0].Int(), args[1].String(), []byte(args[2].String()))
		}),
		"cancel": entry(func(id int32, _ []js.Value) {
			if r := running[id]; r != nil {
				r.cancel()
			}
		}),
		"wake": entry(func(id int32, _ []js.Value) {
			if r := running[id]; r != nil {
				r.wake()
			}
		}),
	})
	select {}
}

// entry makes a JavaScript function whose first argument is a request's id.
func entry(handle func(id int32, args []js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(int32(args[0].Int()), args[1:])
		return nil
	})
}
