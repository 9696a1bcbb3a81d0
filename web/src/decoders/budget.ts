import { largestFile } from '../client/data-files.ts';
import { concatenate } from '../client/file-bytes.ts';
import { tooLarge } from './refusal.ts';

/** Those of core/internal/ingest/limits.go, which the engine could check only after the harm was done. */
export const limits = {
  fileBytes: largestFile,
  unzipRatio: 200,
  bytesAtAnyRatio: 64 * 2 ** 20,
  rows: 20_000_000,
  cells: 150_000_000,
};

export function requireRoomFor(bytes: number): void {
  if (bytes > limits.fileBytes) throw tooLarge(`the file holds more than ${limits.fileBytes / 2 ** 20} MB`);
}

export function requireRoomForCells(rows: number, columns: number): void {
  if (rows > limits.rows) throw tooLarge(`the file has more than ${limits.rows} rows`);
  if (rows * columns > limits.cells) throw tooLarge(`the table would have more than ${limits.cells} cells`);
}

/** Counts what a load's files unzip to, over all their layers, and stops it at the limits. */
export class Budget {
  readonly #zippedBytes: number;
  #unzippedBytes = 0;

  constructor(zippedBytes: number) {
    this.#zippedBytes = zippedBytes;
  }

  spend(bytes: number): void {
    this.#unzippedBytes += bytes;
    requireRoomFor(this.#unzippedBytes);
    if (this.#unzippedBytes > Math.max(limits.bytesAtAnyRatio, limits.unzipRatio * this.#zippedBytes)) {
      const message = `the file unzips to more than ${limits.unzipRatio} times its size`;
      throw tooLarge(message, 'if that is as it should be, unzip it first');
    }
  }

  /** Gathers what `decompress` writes, and stops it by throwing from `write`. */
  collect(decompress: (write: (chunk: Uint8Array) => void) => void): Uint8Array {
    const chunks: Uint8Array[] = [];
    decompress((chunk) => {
      this.spend(chunk.length);
      chunks.push(chunk);
    });
    return concatenate(chunks);
  }
}
