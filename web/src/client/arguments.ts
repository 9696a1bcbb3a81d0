// Checks what callers pass, and puts it in the form that Go reads.
import { invalidArgument, reasonOf } from './errors.ts';
import { type FileBytes, inMemory } from './file-bytes.ts';
import type { QueryOptions } from './types.ts';

export function requireString(value: unknown, what: string): void {
  if (typeof value !== 'string') throw invalidArgument(`${what} must be a string`);
}

export function requireSignal(signal: AbortSignal | undefined): void {
  if (signal && typeof signal.addEventListener !== 'function') throw invalidArgument('signal must be an AbortSignal');
}

/** Copies bytes, so that the caller may reuse them and the table can still be loaded again. */
export function toFileBytes(data: unknown): FileBytes {
  if (data instanceof Blob) return data;
  if (typeof data === 'string') return inMemory(new TextEncoder().encode(data));
  if (data instanceof ArrayBuffer) return inMemory(new Uint8Array(data.slice(0)));
  if (ArrayBuffer.isView(data)) return inMemory(new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice());
  throw invalidArgument('the data must be a string, a Uint8Array or a Blob');
}

export function toJSON(params: object): string {
  try {
    return JSON.stringify(params, (key, value) => {
      if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${key} is ${value}`);
      return value;
    });
  } catch (error) {
    throw invalidArgument(`invalid options: ${reasonOf(error)}`);
  }
}

const timePattern = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?)?(Z|[+-]\d\d:\d\d)?$/;

/** Text is rearranged, not converted by Date, which would read it in the local zone and drop its microseconds. */
export function toRFC3339(now: QueryOptions['now']): string | undefined {
  if (now == null) return undefined;
  const text = typeof now === 'string' ? now.trim() : new Date(now).toJSON();
  const [, date, minutes = '00:00', seconds = ':00', zone = 'Z'] = timePattern.exec(text) ?? [];
  const time = `${date}T${minutes}${seconds}${zone}`;
  if (date && !Number.isNaN(Date.parse(time))) return time;
  throw invalidArgument('now must be a Date, milliseconds since 1970, or a time like "2024-02-01 09:10:00"');
}
