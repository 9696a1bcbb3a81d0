import { compile, type WasmSource } from './compile.ts';
import { Connection, interrupted, type Silence } from './connection.ts';
import { cannotStart, closed, workerDied } from './errors.ts';
import type { ProgressListener } from './types.ts';

// How long a worker may keep silent. Each limit grows by the time that reloading the tables would take: waiting that
// long costs no more than starting afresh, and larger tables make honest pauses longer.
const spareAfterMs = 300;
const cancelAfterMs = 100;
const deadAfterMs = 6000;

/** A catalog, as far as the supervisor cares. */
export interface Tenant {
  readonly reloadMs: number;
}

const supervisors = new Map<WasmSource, Supervisor>();

/** Keeps one worker running for all the engines made from one ppl.wasm, and replaces it when it is stuck or dead. */
export class Supervisor {
  readonly #wasm: WasmSource;
  readonly #module: Promise<WebAssembly.Module>;
  readonly #progressListeners = new Set<ProgressListener>();
  readonly #tenants = new Set<Tenant>();
  #current?: Connection;
  #spare?: Connection;

  static for(wasm: WasmSource): Supervisor {
    const supervisor = supervisors.get(wasm) ?? new Supervisor(wasm);
    supervisors.set(wasm, supervisor);
    return supervisor;
  }

  private constructor(wasm: WasmSource) {
    this.#wasm = wasm;
    const report: ProgressListener = (loaded, total) => {
      // Each in a microtask of its own, so that one that throws spoils no other engine's start.
      for (const listener of this.#progressListeners) queueMicrotask(() => listener(loaded, total));
    };
    this.#module = compile(wasm, report, () => this.#progressListeners.size > 0);
    // A worker that cannot even be made leaves no connection to hear of this failure too.
    this.#module.catch(() => {});
  }

  /** Resolves when the worker is ready. */
  async join(tenant: Tenant, onProgress?: ProgressListener): Promise<void> {
    this.#tenants.add(tenant);
    if (onProgress) this.#progressListeners.add(onProgress);
    try {
      await this.connect().ready;
    } catch (error) {
      this.leave(tenant);
      // The download may be at fault, so the next engine makes its own.
      this.#forget();
      throw error;
    } finally {
      if (onProgress) this.#progressListeners.delete(onProgress);
    }
  }

  /** WebAssembly memory never shrinks, so the last tenant to leave ends the worker. */
  leave(tenant: Tenant): void {
    this.#tenants.delete(tenant);
    if (this.#tenants.size > 0) return;
    this.#current?.end(closed());
    this.#spare?.end(closed());
    if (typeof this.#wasm !== 'string') this.#forget();
  }

  /** The live connection. It is a new one, with no tables, if the last has ended. */
  connect(): Connection {
    if (!this.#current || this.#current.ended) {
      this.#current = this.#spare && !this.#spare.ended ? this.#spare : this.#open();
      this.#spare = undefined;
    }
    return this.#current;
  }

  #forget(): void {
    if (supervisors.get(this.#wasm) === this) supervisors.delete(this.#wasm);
  }

  #open(): Connection {
    try {
      const connection: Connection = new Connection(this.#module, (silence) => this.#judge(connection, silence));
      return connection;
    } catch (error) {
      throw cannotStart(error);
    }
  }

  #judge(connection: Connection, silence: Silence): void {
    let reloadMs = 0;
    for (const tenant of this.#tenants) reloadMs += tenant.reloadMs;

    if (silence.ms >= deadAfterMs + 2 * reloadMs + silence.workedMs) {
      connection.end(workerDied(`it gave no sign of life for ${Math.round(silence.ms / 1000)} seconds`));
    } else if (silence.cancelling && silence.ms >= cancelAfterMs + reloadMs) {
      connection.end(interrupted);
    } else if (connection.started && silence.ms >= spareAfterMs + reloadMs + silence.workedMs) {
      this.#spare ??= this.#openSpare();
    }
  }

  // A stuck worker's successor starts early, so that Stop finds it ready. Any query fills the parser's caches.
  #openSpare(): Connection {
    const spare = this.#open();
    const params = JSON.stringify({ ppl: 'source=t | where a > 1 | stats count() by b' });
    spare.call({ catalog: 0, method: 'query', params }).catch(() => {});
    return spare;
  }
}
