/** The little of a Blob that loading reads. */
export interface FileBytes {
  readonly size: number;
  slice(start: number, end: number): FileBytes;
  arrayBuffer(): Promise<ArrayBuffer>;
}

/**
 * Reads bytes, which must not change afterwards, where they are. As a Blob they would first travel to the browser's own
 * process and then back, and Chromium at times holds no more than 500 MB of Blobs in all.
 */
export function inMemory(bytes: Uint8Array): FileBytes {
  return {
    size: bytes.length,
    slice: (start, end) => inMemory(bytes.subarray(start, end)),
    arrayBuffer: async () => new Uint8Array(bytes).buffer,
  };
}

export function concatenate(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole;
}
