// What the tests of ppl.js share.
import { createEngine } from '../dist/ppl.js';

export const people = 'name,age\nAda,36\nGrace,45\nAlan,41\n';

/** A CSV file with one column, `n`, that counts from 1. */
export function numbers(count) {
  return `n\n${Array.from({ length: count }, (_, i) => i + 1).join('\n')}\n`;
}

/** A query that would run for minutes on numbers(200_000). */
export const slow = {
  ppl: `source=t${' | eval n = n + 1 | where n > 0'.repeat(40)} | stats sum(n)`,
  options: { batchSize: 1, optimize: false },
};

/** Starts an engine that holds `tables`, given as CSV, and closes it after the test `t`. */
export async function engineWith(t, tables = {}) {
  const engine = await createEngine();
  t.after(() => engine.close());
  for (const [name, csv] of Object.entries(tables)) await engine.load(name, csv, { format: 'csv' });
  return engine;
}

export async function rows(engine, ppl, options) {
  return (await engine.query(ppl, options)).datarows;
}

/** Gives a list that gathers the worker threads started during the test `t`. */
export function watchWorkers(t) {
  const workers = [];
  const add = (worker) => workers.push(worker);
  process.on('worker', add);
  t.after(() => process.off('worker', add));
  return workers;
}
