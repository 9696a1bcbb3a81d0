import { unreadable } from './errors.ts';
import type { ProgressListener } from './types.ts';

const chunkBytes = 1 << 20;

/**
 * Reads a Blob a chunk at a time, as the worker asks, so that no thread holds more than two chunks of it.
 * The Blob itself stays here, since Node cannot pass a file-backed one to a worker.
 */
export class Upload {
  #sent = 0;
  readonly #blob: Blob;
  readonly #onProgress?: ProgressListener;

  constructor(blob: Blob, onProgress?: ProgressListener) {
    this.#blob = blob;
    this.#onProgress = onProgress;
  }

  /** Reports the chunks so far as taken, and reads the next. It is empty at the end. */
  async next(): Promise<ArrayBuffer> {
    const start = this.#sent;
    this.#sent = Math.min(start + chunkBytes, this.#blob.size);
    this.#onProgress?.(start, this.#blob.size);
    if (start === this.#sent) return new ArrayBuffer(0);
    try {
      return await this.#blob.slice(start, this.#sent).arrayBuffer();
    } catch (cause) {
      throw unreadable(cause);
    }
  }
}
