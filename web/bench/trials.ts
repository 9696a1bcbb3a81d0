// What is timed. This runs in the browser, each trial in a page of its own.
import { customers, events, requests, type Shape } from './data.ts';
import { type Contender, createOurEngine, startDuckDB, startOurs } from './engines.ts';
import { median } from './median.ts';
import type { Query } from './workload.ts';

const million: Shape = { rows: 1e6, format: 'csv', message: true };

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes the works in turn, so that a noisy moment hits them alike. The first rounds only warm up. */
async function medians<Name extends string>(works: Record<Name, () => Promise<unknown>>, rounds = 9, warmUp = 3) {
  const entries = Object.entries<() => Promise<unknown>>(works).map(([name, work]) => ({
    name,
    work,
    times: [] as number[],
  }));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const { work, times } of entries) times.push(await time(work));
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times.slice(warmUp))])) as Record<
    Name,
    number
  >;
}

function sameCell(a: unknown, b: unknown): boolean {
  if (a === null || b === null || typeof a === 'string') return a === b;
  return Math.abs(Number(a) - Number(b)) <= 1e-9 * Math.abs(Number(a));
}

function requireSame(name: string, ours: unknown[][], theirs: unknown[][]): void {
  const differs = (row: unknown[], i: number) =>
    row.length !== theirs[i]?.length || row.some((cell, k) => !sameCell(cell, theirs[i]?.[k]));
  if (ours.length === 0 || ours.length !== theirs.length || ours.some(differs)) {
    throw new Error(
      `the answers to "${name}" differ:\n${ours.slice(0, 3).join('\n')}\n--\n${theirs.slice(0, 3).join('\n')}`,
    );
  }
}

async function loaded(engine: Contender, file: Uint8Array): Promise<Contender> {
  await engine.load('events', file);
  await engine.load('customers', customers());
  return engine;
}

export const trials = {
  async queries(workload: Query[]) {
    const file = events(million);
    const [ours, duckdb] = [await loaded(await startOurs(), file), await loaded(await startDuckDB(), file)];
    const results = [];
    for (const { name, ppl, sql } of workload) {
      const plain = () => ours.rows(ppl, { kernels: false });
      const expected = await duckdb.rows(sql);
      requireSame(name, await ours.rows(ppl), expected);
      requireSame(name, await plain(), expected);
      const times = await medians({ ours: () => ours.rows(ppl), duckdb: () => duckdb.rows(sql) });
      results.push({ name, ...times, ...(await medians({ plain }, 3, 1)) });
    }
    return results;
  },

  async scaling(workload: Query[]) {
    const small = await loaded(await startOurs(), events({ ...million, message: false }));
    const large = await loaded(await startOurs(), events({ ...million, message: false, rows: 1e7 }));
    const results = [];
    for (const { name, ppl } of workload) {
      results.push({ name, ...(await medians({ small: () => small.rows(ppl), large: () => large.rows(ppl) }, 5, 2)) });
    }
    return results;
  },

  /** Also gives the longest time for which the page's own thread did not get a turn. */
  async load({ engine, shape }: { engine: 'ours' | 'duckdb'; shape: Shape }) {
    // A Blob, as a dropped file is.
    const file = new Blob([(shape.requests ? requests(shape) : events(shape)) as BlobPart]);
    const contender = await (engine === 'ours' ? startOurs : startDuckDB)();
    let [stall, lastTurn] = [0, performance.now()];
    const ticker = setInterval(() => {
      [stall, lastTurn] = [Math.max(stall, performance.now() - lastTurn), performance.now()];
    }, 4);
    const ms = await time(() => contender.load('events', file, shape.format));
    const [[rows] = []] = await contender.rows(
      engine === 'ours' ? 'source=events | stats count()' : 'SELECT count(*) FROM events',
    );
    clearInterval(ticker);
    if (Number(rows) !== shape.rows) throw new Error(`${engine} loaded ${rows} rows of ${shape.rows}`);
    return { ms, bytes: file.size, stall };
  },

  /** From nothing to the first rows of a small table. */
  start: (engine: 'ours' | 'duckdb') =>
    time(async () => {
      const contender = await (engine === 'ours' ? startOurs : startDuckDB)();
      await contender.load('t', new Blob(['k,n\na,1\nb,2\na,3\n']));
      await contender.rows(
        engine === 'ours' ? 'source=t | stats sum(n) by k' : 'SELECT sum(n), k FROM t GROUP BY k ORDER BY k',
      );
    }),

  /** From a cancel of a query that would not end to the answer of the next one. */
  async stop(runaways: Record<string, string>) {
    const engine = await createOurEngine();
    await engine.load('events', events(million), { format: 'csv' });
    const results = [];
    for (const [name, ppl] of Object.entries(runaways)) {
      const times = [];
      for (let round = 0; round < 7; round++) {
        const signal = AbortSignal.timeout(300 + 37 * round);
        let cancelled = Number.NaN;
        signal.onabort = () => {
          cancelled = performance.now();
        };
        await engine.query(ppl, { signal }).catch(() => {});
        await engine.query('source=events | head 1');
        times.push(performance.now() - cancelled);
      }
      results.push({ name, median: median(times), worst: Math.max(...times) });
    }
    return results;
  },

  /** What the page asks of the engine after a keystroke, for each example. */
  async keystrokes() {
    const engine = await createOurEngine();
    for (const name of ['accounts', 'employees', 'logs']) {
      await engine.load(name, await (await fetch(`/dist/samples/${name}.ndjson`)).blob());
    }
    const groups: { examples: { title: string; query: string }[] }[] = await (
      await fetch('/samples/course/examples.json')
    ).json();
    const results = [];
    for (const { title, query } of groups.flatMap((group) => group.examples)) {
      const rerun = () => Promise.all([engine.query(query), engine.explain(query, { analyze: true })]);
      results.push({ name: title, ...(await medians({ rerun })) });
    }
    return results;
  },
};

Object.assign(globalThis, { trials });
