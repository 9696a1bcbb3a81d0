// Runs the small modules that core/internal/kernel emits, on the engine's own memory.

type Kernel = (argumentsAddress: number) => number;

/** What the engine imports from the module named `kernel`. `memory` is first called once the engine runs. */
export function kernelImports(memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  const slots: Kernel[] = [];
  const code = (address: number, length: number) => new Uint8Array(memory().buffer, address >>> 0, length);
  return {
    validate: (address: number, length: number) => WebAssembly.validate(code(address, length)),
    /** Compiles a module into a slot, in place of what was there. */
    load(slot: number, address: number, length: number) {
      const module = new WebAssembly.Module(code(address, length));
      slots[slot] = new WebAssembly.Instance(module, { go: { memory: memory() } }).exports.run as Kernel;
    },
    run: (slot: number, argumentsAddress: number) => (slots[slot] as Kernel)(argumentsAddress),
  };
}
