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
  // By the time `run` returns its promise, Go has either failed or reached its idle loop.
  await Promise.race([go.run(instance), undefined]);
  return pplProgram;
}
