import { unreadable } from './errors.ts';
import type { FileBytes } from './file-bytes.ts';
import type { ProgressListener } from './types.ts';

const chunkBytes = 1 << 20;

/**
 * Reads a file a chunk at a time, as the worker asks, so that no thread holds more than two chunks of it.
 * A Blob itself stays here, since Node cannot pass a file-backed one to a worker.
 */
export class Upload {
  #sent = 0;
  readonly #bytes: FileBytes;
  readonly #onProgress?: ProgressListener;

  constructor(bytes: FileBytes, onProgress?: ProgressListener) {
    this.#bytes = bytes;
    this.#onProgress = onProgress;
  }

  /** Reports the chunks so far as taken, and reads the next. It is empty at the end. */
  async next(): Promise<ArrayBuffer> {
    const start = this.#sent;
    this.#sent = Math.min(start + chunkBytes, this.#bytes.size);
    this.#onProgress?.(start, this.#bytes.size);
    if (start === this.#sent) return new ArrayBuffer(0);
    try {
      return await this.#bytes.slice(start, this.#sent).arrayBuffer();
    } catch (cause) {
      throw unreadable(cause);
    }
  }
}
