import type { Engine, EngineOptions } from './types.ts';

export type * from './types.ts';

/** Starts an engine with an empty catalog. */
export async function createEngine(_options: EngineOptions = {}): Promise<Engine> {
  throw new Error('The engine is not connected yet.');
}
