// Times the engine against DuckDB-Wasm in headless Chromium, and prints Markdown. Run by `./build.sh bench [PART...]`.
import { execFileSync } from 'node:child_process';
import { chromium, type Page } from 'playwright-core';
import type { Shape } from './data.ts';
import { median } from './median.ts';
import { serve } from './site.ts';
import { timeSummaries } from './summaries.ts';
import type { trials } from './trials.ts';
import { runaways, workload } from './workload.ts';

type Trials = typeof trials;

const address = await serve(process.env.DUCKDB_DIST ?? '');
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu'] });

/** A new profile has no cached code, and its own workers. */
async function inNewPage<T>(work: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage();
  await page.goto(address);
  try {
    return await work(page);
  } finally {
    await page.close();
  }
}

const trialIn = <Name extends keyof Trials>(page: Page, name: Name, argument?: Parameters<Trials[Name]>[0]) =>
  page.evaluate(`trials.${name}(${JSON.stringify(argument)})`) as ReturnType<Trials[Name]>;

const figure = (x: number) => x.toFixed(x < 10 ? 2 : x < 100 ? 1 : 0);

function printTable(head: string[], rows: (string | number)[][]): void {
  const line = (cells: (string | number)[]) =>
    `| ${cells.map((c) => (typeof c === 'number' ? figure(c) : c)).join(' | ')} |`;
  console.log([head, head.map((_, i) => (i === 0 ? '---' : '---:')), ...rows].map(line).join('\n'), '\n');
}

/** A WebAssembly memory never shrinks, so the last word that is not zero marks its peak. */
async function peakMegabytes(page: Page): Promise<number> {
  return (
    page.workers()[0]?.evaluate('8e-6 * new Float64Array(memory.buffer).findLastIndex((word) => word !== 0)') ??
    Number.NaN
  );
}

async function timeLoad(engine: 'ours' | 'duckdb', shape: Shape) {
  const runs = [];
  for (let run = 0; run < 3; run++) {
    runs.push(
      await inNewPage(async (page) => {
        return { ...(await trialIn(page, 'load', { engine, shape })), peak: await peakMegabytes(page) };
      }),
    );
  }
  const [ms, bytes, peak] = [
    median(runs.map((r) => r.ms)),
    median(runs.map((r) => r.bytes)),
    median(runs.map((r) => r.peak)),
  ];
  return { ms, peak, cells: [bytes / 1e6, ms, bytes / 1e3 / ms, peak, Math.max(...runs.map((r) => r.stall))] };
}

const loadHead = ['File', 'MB', 'ms', 'MB/s', 'Peak memory, MB', 'Longest stall of the page, ms'];

const parts: Record<string, () => Promise<void>> = {
  async queries() {
    const results = await inNewPage((page) => trialIn(page, 'queries', workload));
    const [gains, plainGains] = [results.map((r) => r.duckdb / r.ours), results.map((r) => r.duckdb / r.plain)];
    const mean = (ratios: number[]) => Math.exp(ratios.reduce((sum, r) => sum + Math.log(r), 0) / ratios.length);
    printTable(
      ['Query', 'Ours, ms', 'DuckDB-Wasm, ms', 'Times faster', '`kernels: false`, ms', 'Times faster'],
      [
        ...results.map((r) => [r.name, r.ours, r.duckdb, r.duckdb / r.ours, r.plain, r.duckdb / r.plain]),
        ['**Geometric mean**', '', '', mean(gains), '', mean(plainGains)],
        ['**Median**', '', '', median(gains), '', median(plainGains)],
        ['**Worst**', '', '', Math.min(...gains), '', Math.min(...plainGains)],
      ],
    );
  },

  async load() {
    const csv: Shape = { rows: 1e6, format: 'csv', message: true };
    const [ours, duckdb] = [await timeLoad('ours', csv), await timeLoad('duckdb', csv)];
    const small = await timeLoad('ours', { ...csv, format: 'ndjson', rows: 1e5 });
    const large = await timeLoad('ours', { ...csv, format: 'ndjson' });
    printTable(loadHead, [
      ['CSV, ours', ...ours.cells],
      ['CSV, DuckDB-Wasm', ...duckdb.cells],
      ['NDJSON, 100,000 rows', ...small.cells],
      ['NDJSON, 1,000,000 rows', ...large.cells],
    ]);
    console.log(`The CSV takes ${figure(ours.ms / duckdb.ms)} times DuckDB-Wasm's time.\n`);
  },

  async logs() {
    const shape: Shape = { rows: 1e6, format: 'log', message: false, requests: true };
    const small = await timeLoad('ours', { ...shape, rows: 1e5 });
    const [log, csv] = [await timeLoad('ours', shape), await timeLoad('ours', { ...shape, format: 'csv' })];
    const whole = await timeLoad('ours', { ...shape, format: 'csv', message: true });
    printTable(loadHead, [
      ['Access log, 100,000 lines', ...small.cells],
      ['Access log, 1,000,000 lines', ...log.cells],
      ['CSV of the same rows', ...whole.cells],
      ['The same without `message`', ...csv.cells],
    ]);
    console.log(`The log takes ${figure(log.ms / whole.ms)} and ${figure(log.ms / csv.ms)} times the CSVs' time.`);
    console.log(
      `Ten times the lines take ${figure(log.ms / small.ms)} times the time and ${figure(log.peak / small.peak)} times the memory.\n`,
    );
  },

  async start() {
    const times = { ours: [] as number[], duckdb: [] as number[] };
    for (let run = 0; run < 11; run++) {
      for (const engine of ['ours', 'duckdb'] as const)
        times[engine].push(await inNewPage((page) => trialIn(page, 'start', engine)));
    }
    const [ours, duckdb] = [median(times.ours), median(times.duckdb)];
    printTable(
      ['Cold start', 'Ours, ms', 'DuckDB-Wasm, ms', 'Ratio'],
      [['to a first result', ours, duckdb, ours / duckdb]],
    );
  },

  async keystrokes() {
    const results = await inNewPage((page) => trialIn(page, 'keystrokes'));
    printTable(
      ['Example', 'Rerun, ms', 'Share of a 16 ms frame'],
      results.map((r) => [r.name, r.rerun, r.rerun / 16]),
    );
  },

  /** No option turns the checks off, so this part times them from within Go: in its tests, compiled as the engine is. */
  async planning() {
    const benchmark = ['-test.run', '^$', '-test.bench', 'Planning', '-test.benchtime', '5s', '-test.count', '5'];
    execFileSync('node', ['../web/test/go-exec.mjs', String(process.env.CORE_TESTS), ...benchmark], {
      cwd: 'core',
      stdio: 'inherit',
    });
  },

  async summaries() {
    const results = await timeSummaries(browser, address);
    printTable(
      ['Typed query', 'Without summaries, ms', 'With, ms', 'Ratio', 'Keystroke to summaries dropped, ms'],
      results.map((r) => [r.name, r.without, r.with, r.with / r.without, r.cancel]),
    );
  },

  async stop() {
    const results = await inNewPage((page) => trialIn(page, 'stop', runaways));
    printTable(
      ['Runaway', 'Median, ms', 'Worst of 7, ms'],
      results.map((r) => [r.name, r.median, r.worst]),
    );
  },

  async scaling() {
    const queries = workload.filter((query) => !query.readsMessage);
    const results = await inNewPage((page) => trialIn(page, 'scaling', queries));
    printTable(
      ['Query', '1,000,000 rows, ms', '10,000,000 rows, ms', 'Ratio per row'],
      results.map((r) => [r.name, r.small, r.large, r.large / r.small / 10]),
    );
  },
};

console.log(`Chromium ${browser.version()}\n`);
try {
  for (const name of process.env.PARTS?.match(/\S+/g) ?? Object.keys(parts)) {
    if (!parts[name]) throw new Error(`the parts are ${Object.keys(parts).join(', ')}`);
    await parts[name]();
  }
} finally {
  await browser.close();
}
