// Runs ppl.wasm on Go's wasm_exec.js, which the build puts ahead of the worker's code.

/** What wasm/main.go offers. Each runs Go until all its goroutines wait. */
export interface Program {
  serve(id: number, catalog: number, method: string, params: string): void;
  cancel(id: number): void;
  wake(id: number): void;
}

declare class Go {
  importObject: WebAssembly.Imports;
  exit(code: number): void;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare const fs: { writeSync(descriptor: number, bytes: Uint8Array): number };
declare const pplProgram: Program;

const pageBytes = 1 << 16;
const reservedBytes = 256 << 20;

type Imports = (memory: () => WebAssembly.Memory) => WebAssembly.Imports;

/** Starts Go, with an empty environment. It never exits of its own accord, so `onExit` gets the cause of a crash. */
export async function startGo(
  module: WebAssembly.Module,
  imports: Imports,
  onExit: (reason: string) => void,
): Promise<Program> {
  let printed = '';
  const decoder = new TextDecoder();
  fs.writeSync = (_, bytes) => {
    printed += decoder.decode(bytes);
    return bytes.length;
  };

  const go = new Go();
  go.exit = (code) => onExit(/^(?:fatal error|panic): (.*)/m.exec(printed)?.[1] ?? `Go exited with code ${code}`);
  let memory: WebAssembly.Memory;
  const instance = await WebAssembly.instantiate(module, { ...go.importObject, ...imports(() => memory) });
  memory = instance.exports.mem as WebAssembly.Memory;
  reserveHeap(memory);
  // By the time `run` returns its promise, Go has either failed or reached its idle loop.
  await Promise.race([go.run(instance), undefined]);
  return pplProgram;
}

/**
 * Go grows its memory half a megabyte at a time, and each step costs V8 about a millisecond. But it first uses
 * all that it finds at its start, and pages take no physical memory until they are touched.
 */
function reserveHeap(memory: WebAssembly.Memory): void {
  try {
    memory.grow(reservedBytes / pageBytes);
  } catch {
    // A device that refuses so much may still have enough for small tables.
  }
}
