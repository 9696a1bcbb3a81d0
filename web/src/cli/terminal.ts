// All output passes through here, so that text from a file or a cluster cannot drive the terminal.
import { once } from 'node:events';
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';

// Besides the control characters, the marks that reorder a line.
const controls = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const shortEscapes: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };
const chunkLength = 1 << 16;

/** Spells control characters as JSON does, but for those in `kept`. */
export function visible(text: string, kept = ''): string {
  return text.replace(controls, (control) => {
    if (kept.includes(control)) return control;
    return shortEscapes[control] ?? `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function print(text: string): void {
  process.stdout.write(`${visible(text, '\n')}\n`);
}

/** Writes a line that is no part of the output. */
export function note(text: string): void {
  process.stderr.write(`${visible(text, '\n')}\n`);
}

/** Writes data: exactly to a file or a pipe, and made harmless to a terminal. */
export async function emit(pieces: Iterable<string>): Promise<void> {
  const { stdout } = process;
  let chunk = '';
  for (const piece of pieces) {
    chunk += stdout.isTTY ? visible(piece.replaceAll('\r\n', '\n'), '\n\t') : piece;
    if (chunk.length < chunkLength) continue;
    if (!stdout.write(chunk)) await once(stdout, 'drain');
    chunk = '';
  }
  stdout.write(chunk);
}

/** Reads a line without showing it. */
export async function askSecret(prompt: string): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  // Ctrl+C and Ctrl+D close it.
  const closed = once(lines, 'close').then(() => Promise.reject(new Error('no password was given')));
  process.stderr.write(visible(prompt));
  try {
    return await Promise.race([lines.question(''), closed]);
  } finally {
    lines.close();
    note('');
  }
}
