// The messages between the client and its worker.

/** A call of one of the methods in wasm/methods.go. `params` is JSON. */
export interface Request {
  catalog: number;
  method: string;
  params: string;
}

export type ToWorker =
  /** Answered by an empty reply once Go is running. */
  | { type: 'start'; id: number; module: WebAssembly.Module }
  | { type: 'request'; id: number; request: Request }
  /** The next part of a request's data. An empty one ends it. */
  | { type: 'chunk'; id: number; bytes: ArrayBuffer }
  /** The request still gets its reply, which may even be a success. */
  | { type: 'cancel'; id: number };

export type FromWorker =
  /** `json` holds the result or, unless `ok`, the error. */
  | { type: 'reply'; id: number; ok: boolean; json: ArrayBuffer }
  /** The worker has begun on a chunk, and has room for the next. */
  | { type: 'more'; id: number }
  | { type: 'alive' }
  | { type: 'died'; reason: string };
