import { invalidArgument, reasonOf } from './errors.ts';
import { node } from './node.ts';
import type { EngineOptions, ProgressListener } from './types.ts';

/** The size of ppl.wasm, from the build. A response's Content-Length won't do, as hosts compress. */
declare const WASM_BYTES: number;

/** The absolute URL of ppl.wasm, or its bytes. */
export type WasmSource = string | ArrayBuffer | Uint8Array;

/** The build puts a gzipped copy beside ppl.wasm, since many hosts do not compress WebAssembly. */
function builtEngine() {
  // Bundlers know this exact form, and copy the file that it names.
  return {
    plain: new URL('./ppl.wasm', import.meta.url).href,
    gzipped: new URL('./ppl.wasm.gz', import.meta.url).href,
  };
}

export function locate(wasm: EngineOptions['wasm']): WasmSource {
  if (wasm == null) return builtEngine().plain;
  if (wasm instanceof URL) return wasm.href;
  if (wasm instanceof ArrayBuffer || ArrayBuffer.isView(wasm)) return wasm;
  if (typeof wasm !== 'string') throw invalidArgument('wasm must be the URL or the bytes of ppl.wasm');
  if (node && !URL.canParse(wasm)) return node.getBuiltinModule('node:url').pathToFileURL(wasm).href;
  return new URL(wasm, globalThis.document?.baseURI ?? globalThis.location?.href).href;
}

/** The URL of a file in the folder of ppl.wasm, if the caller has said where that is. */
export function locateBeside(wasm: EngineOptions['wasm'], name: string): string | undefined {
  const engine = wasm == null ? undefined : locate(wasm);
  return typeof engine === 'string' && URL.canParse('.', engine) ? new URL(name, engine).href : undefined;
}

/** Counting the bytes takes a copy of them, so `isWatched` is asked first whether anyone cares. */
export async function compile(
  wasm: WasmSource,
  onProgress: ProgressListener,
  isWatched: () => boolean,
): Promise<WebAssembly.Module> {
  if (typeof wasm !== 'string') return WebAssembly.compile(wasm as BufferSource);
  if (node && wasm.startsWith('file:')) {
    const bytes = await node.getBuiltinModule('node:fs/promises').readFile(new URL(wasm));
    onProgress(bytes.length, bytes.length);
    return WebAssembly.compile(bytes as BufferSource);
  }

  const compileFrom = (response: Response) => compileResponse(wasm, response, onProgress, isWatched);
  const viaCopy = async (copy: string) => compileFrom(gunzipped(await download(copy)));
  const directly = async () => compileFrom(await download(wasm));
  const copy = gzippedCopyOf(wasm);
  // A site may have been set up with ppl.wasm alone.
  return copy ? viaCopy(copy).catch(directly) : directly();
}

function gzippedCopyOf(url: string): string | undefined {
  // In a bundle that is not a module, import.meta has no URL.
  if (!import.meta.url) return undefined;
  const { plain, gzipped } = builtEngine();
  return url === plain ? gzipped : undefined;
}

async function download(url: string): Promise<Response> {
  const response = await fetch(url).catch((cause) => {
    throw new Error(`${url} could not be fetched`, { cause });
  });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
  return response;
}

function gunzipped(response: Response): Response {
  // Without room between them, the download waits whenever the unpacking is busy.
  const room = new TransformStream({}, undefined, { highWaterMark: Infinity });
  return new Response(response.body?.pipeThrough(room).pipeThrough(new DecompressionStream('gzip')));
}

async function compileResponse(
  wasm: string,
  response: Response,
  onProgress: ProgressListener,
  isWatched: () => boolean,
): Promise<WebAssembly.Module> {
  const reporting = isWatched() && reportProgress(response.clone(), onProgress);
  const compiling = WebAssembly.compileStreaming(typedAsWasm(response)).catch((cause) => {
    throw new Error(`${wasm} could not be compiled: ${reasonOf(cause)}`, { cause });
  });
  const [module] = await Promise.all([compiling, reporting]);
  return module;
}

// A response that is right as it stands is kept, because browsers cache compiled code only for those.
function typedAsWasm(response: Response): Response {
  const type = 'application/wasm';
  if (response.headers.get('Content-Type') === type) return response;
  return new Response(response.body, { headers: { 'Content-Type': type } });
}

async function reportProgress(response: Response, onProgress: ProgressListener): Promise<void> {
  let loaded = 0;
  const counter = new WritableStream<Uint8Array>({
    write(chunk) {
      loaded += chunk.length;
      if (loaded < WASM_BYTES) onProgress(loaded, WASM_BYTES);
    },
  });
  await response.body?.pipeTo(counter);
  onProgress(loaded, loaded);
}
