// Runs the small modules that core/internal/kernel emits, on the engine's own memory.

type Kernel = (argumentsAddress: number) => number;

/** The imports that the engine needs beside Go's own. `memory` is first called once the engine runs. */
export function kernelImports(memory: () => WebAssembly.Memory): WebAssembly.Imports {
  const slots: Kernel[] = [];
  return {
    kernel: {
      /** Compiles a module into a slot, in place of what was there. False sends the engine to its plain loops. */
      load(slot: number, address: number, length: number): boolean {
        const code = new Uint8Array(memory().buffer, address >>> 0, length);
        if (!WebAssembly.validate(code)) return false;
        const instance = new WebAssembly.Instance(new WebAssembly.Module(code), { go: { memory: memory() } });
        slots[slot] = instance.exports.run as Kernel;
        return true;
      },
      run: (slot: number, argumentsAddress: number) => (slots[slot] as Kernel)(argumentsAddress),
    },
  };
}
