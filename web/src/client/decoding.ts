// Runs ppl-decoders.js, which is fetched only when a file needs it.

import { containerOf, startBytes } from './containers.ts';
import { type DataFile, largestFile, sizeOf } from './data-files.ts';
import type { Decoded, DecodeReply, DecodeRequest } from './decoder-protocol.ts';
import { cannotDecode, engineError, fileTooLarge, unreadable } from './errors.ts';
import type { FileBytes } from './file-bytes.ts';
import { node } from './node.ts';
import { spawnScript } from './thread.ts';

export interface DecodeOptions extends Omit<DecodeRequest, 'files'> {
  /** Where ppl-decoders.js is, if not beside this module. */
  script?: string;
  signal?: AbortSignal;
}

export async function bytesOf(data: FileBytes): Promise<Uint8Array> {
  try {
    return new Uint8Array(await data.arrayBuffer());
  } catch (cause) {
    throw unreadable(cause);
  }
}

export async function needsDecoding(files: DataFile<FileBytes>[]): Promise<boolean> {
  for (const { data } of files) if (await containerOf(await bytesOf(data.slice(0, startBytes)))) return true;
  return false;
}

async function fetchScript(url: string, signal?: AbortSignal): Promise<string> {
  if (node && url.startsWith('file:')) return node.getBuiltinModule('node:fs/promises').readFile(new URL(url), 'utf8');
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
  return response.text();
}

/** Each request has a worker of its own, so that a cancel stops it at once and its memory goes with it. */
function run(script: string, request: DecodeRequest, signal?: AbortSignal): Promise<Decoded> {
  const finished = new AbortController();
  return new Promise<Decoded>((resolve, reject) => {
    signal?.throwIfAborted();
    const thread = spawnScript<DecodeRequest, DecodeReply>(script, (message) => {
      if (message.type === 'decoded') resolve(message.decoded);
      else reject(message.type === 'died' ? cannotDecode(message.reason) : engineError(message.error));
    });
    // Node would not wait for the worker.
    const keepAlive = setInterval(() => {}, 60_000);
    finished.signal.onabort = () => {
      clearInterval(keepAlive);
      thread.terminate();
    };
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
    thread.send(
      request,
      request.files.map(({ bytes }) => bytes.buffer as ArrayBuffer),
    );
  }).finally(() => finished.abort());
}

export async function decode(files: DataFile<FileBytes>[], { script, signal, ...options }: DecodeOptions) {
  if (sizeOf(files) > largestFile) throw fileTooLarge(largestFile);
  // Bundlers know this exact form, and copy the file that it names.
  const url = script ?? new URL('./ppl-decoders.js', import.meta.url).href;
  const [code, inputs] = await Promise.all([
    fetchScript(url, signal).catch((cause) => Promise.reject(cannotDecode(cause))),
    Promise.all(files.map(async ({ data, ...file }) => ({ ...file, bytes: await bytesOf(data) }))),
  ]);
  return run(code, { ...options, files: inputs }, signal);
}
