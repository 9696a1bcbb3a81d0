// Runs a Go test binary built for GOOS=js, with the kernel imports that Go's own runner lacks:
//   GOOS=js GOARCH=wasm go test -exec "node $PWD/web/test/go-exec.mjs" ./core/internal/kernel/...
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runInThisContext } from 'node:vm';
import { transformSync } from 'esbuild';

const source = fs.readFileSync(new URL('../src/client/kernel-host.ts', import.meta.url), 'utf8');
const { code } = transformSync(source, { loader: 'ts' });
const { kernelImports } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const goRoot = execFileSync('go', ['env', 'GOROOT'], { encoding: 'utf8' }).trim();
Object.assign(globalThis, { fs, path });
runInThisContext(fs.readFileSync(path.join(goRoot, 'lib/wasm/wasm_exec.js'), 'utf8'));

const go = Object.assign(new Go(), { argv: process.argv.slice(2), env: { TMPDIR: os.tmpdir() }, exit: process.exit });
const imports = { ...go.importObject, kernel: kernelImports(() => instance.exports.mem) };
const { instance } = await WebAssembly.instantiate(fs.readFileSync(process.argv[2]), imports);
await go.run(instance);
