import { requireSignal } from './arguments.ts';
import { type CallOptions, type Connection, interrupted } from './connection.ts';
import { cancelled, closed, tableLost } from './errors.ts';
import type { FileBytes } from './file-bytes.ts';
import type { Supervisor, Tenant } from './supervisor.ts';
import type { LoadOptions, Table } from './types.ts';
import { Upload } from './upload.ts';

/** All that it takes to load a table again. */
export interface Source {
  name: string;
  bytes: FileBytes;
  params: string;
  /** Adds what the decoders know of the table, and the engine does not. */
  amend?(table: Table): Table;
}

let lastId = 0;

/**
 * One engine's tables, and its queue of calls. The sources kept here are the truth, and the worker holds a copy that is
 * brought into line before each call. That refills a new worker, and undoes a load whose cancel came too late.
 */
export class Catalog implements Tenant {
  readonly #id = ++lastId;
  readonly #supervisor: Supervisor;
  readonly #sources = new Map<string, Source>();
  readonly #loadMs = new WeakMap<Source, number>();
  #connection?: Connection;
  #inWorker = new Map<string, Source>();
  #queue: Promise<unknown> = Promise.resolve();
  readonly #unfinished = new Set<AbortController>();
  readonly #closing = new AbortController();

  constructor(supervisor: Supervisor) {
    this.#supervisor = supervisor;
  }

  get reloadMs(): number {
    let ms = 0;
    for (const source of this.#sources.values()) ms += this.#loadMs.get(source) ?? 0;
    return ms;
  }

  /** Calls a method that changes no table. */
  read<T>(method: string, params: string, signal?: AbortSignal): Promise<T> {
    return this.#enqueue(signal, (signal) => this.#call(method, params, { signal }) as Promise<T>);
  }

  /** `prepare` runs in the call's turn, so that later calls wait for a file that is being decoded. */
  load(prepare: (signal: AbortSignal) => Promise<Source>, { signal, onProgress }: LoadOptions): Promise<Table> {
    let source: Source;
    const work = async (signal: AbortSignal) => {
      source ??= await prepare(signal);
      // The worker may have been replaced meanwhile.
      await this.#synchronize();
      return this.#amended(await this.#load(source, { signal, upload: new Upload(source.bytes, onProgress) }));
    };
    return this.#enqueue(signal, work, () => this.#sources.set(source.name, source));
  }

  tables(): Promise<Table[]> {
    return this.#enqueue(undefined, async (signal) => {
      const tables = (await this.#call('tables', '{}', { signal })) as Table[];
      return tables.map((table) => this.#amended(table));
    });
  }

  drop(name: string): Promise<void> {
    return this.#enqueue(
      undefined,
      () => this.#drop(name),
      () => this.#sources.delete(name),
    );
  }

  close(): void {
    if (this.#closing.signal.aborted) return;
    for (const call of [this.#closing, ...this.#unfinished]) call.abort(closed());
    this.#sources.clear();
    this.#supervisor.leave(this);
    // If the worker has ended, the tables went with it.
    this.#queue.then(() => this.#call('close', '{}')).catch(() => {});
  }

  /**
   * Runs `work` after all earlier calls. A cancel rejects at once, though the queue moves on only when the worker has
   * stopped. `commit` runs exactly if the caller gets the result.
   */
  #enqueue<T>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>, commit?: () => void) {
    return new Promise<T>((resolve, reject) => {
      if (this.#closing.signal.aborted) throw closed();
      requireSignal(signal);
      if (signal?.aborted) throw cancelled(signal.reason);

      const call = new AbortController();
      const cancel = () => call.abort(cancelled(signal?.reason));
      signal?.addEventListener('abort', cancel);
      call.signal.onabort = () => reject(call.signal.reason);
      this.#unfinished.add(call);

      this.#queue = this.#queue.then(async () => {
        try {
          const result = await this.#attempt(call.signal, work);
          call.signal.throwIfAborted();
          commit?.();
          resolve(result);
        } catch (error) {
          reject(error);
        } finally {
          signal?.removeEventListener('abort', cancel);
          this.#unfinished.delete(call);
        }
      });
    });
  }

  async #attempt<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    for (;;) {
      signal.throwIfAborted();
      try {
        await this.#synchronize();
        return await work(signal);
      } catch (error) {
        if (error !== interrupted) throw error;
      }
    }
  }

  async #synchronize(): Promise<void> {
    const connection = this.#supervisor.connect();
    if (connection !== this.#connection) {
      this.#connection = connection;
      this.#inWorker = new Map();
    }
    for (const name of this.#inWorker.keys()) {
      if (!this.#sources.has(name)) await this.#drop(name);
    }
    for (const source of this.#sources.values()) {
      if (this.#inWorker.get(source.name) !== source) await this.#reload(source);
    }
  }

  // Only closing stops a reload: the call after a cancelled one needs the table just as much.
  async #reload(source: Source): Promise<void> {
    try {
      await this.#load(source, { signal: this.#closing.signal, upload: new Upload(source.bytes) });
    } catch (error) {
      if (this.#connection?.ended) throw error;
      this.#sources.delete(source.name);
      throw tableLost(source.name, error);
    }
  }

  async #load(source: Source, options: CallOptions): Promise<Table> {
    const start = performance.now();
    const table = await this.#call('load', source.params, options);
    this.#loadMs.set(source, performance.now() - start);
    this.#inWorker.set(source.name, source);
    return table as Table;
  }

  #amended(table: Table): Table {
    return this.#inWorker.get(table.name)?.amend?.(table) ?? table;
  }

  async #drop(name: string): Promise<void> {
    await this.#call('drop', JSON.stringify({ name }));
    this.#inWorker.delete(name);
  }

  async #call(method: string, params: string, options?: CallOptions): Promise<unknown> {
    return this.#connection?.call({ catalog: this.#id, method, params }, options);
  }
}
