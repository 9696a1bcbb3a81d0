import assert from 'node:assert/strict';
import { once } from 'node:events';
import { openAsBlob } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { engineWith, numbers, people, rows, slow, watchWorkers } from './api.mjs';

const aborted = { name: 'AbortError', status: 499 };
const count = (engine, table) => rows(engine, `source=${table} | stats count()`);

/** Starts an engine whose watchdog moves only by `t.mock.timers.tick`, so that a busy machine changes nothing. */
async function engineOnTestClock(t, tables) {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const workers = watchWorkers(t);
  // Without a real interval, nothing else would keep Node waiting for a reply.
  const keepAlive = setTimeout(() => {}, 60_000);
  t.after(() => clearTimeout(keepAlive));
  return { engine: await engineWith(t, tables), workers };
}

/** Makes a worker deaf, as it is while Go is stuck. Resolves when it has missed a message. */
function deafen(worker) {
  return new Promise((resolve) => {
    worker.postMessage = resolve;
  });
}

test('a signal that has fired already rejects, with its reason as the cause', async (t) => {
  const engine = await engineWith(t, { people });
  await assert.rejects(engine.query('source=people', { signal: AbortSignal.abort('why') }), {
    ...aborted,
    cause: 'why',
  });
});

test('a running query lets other engines work, and stops without a new worker', async (t) => {
  const { engine, workers } = await engineOnTestClock(t, { t: numbers(200_000) });
  const other = await engineWith(t, { people });
  const stop = new AbortController();
  const running = engine.query(slow.ppl, { ...slow.options, signal: stop.signal });
  assert.deepEqual(await once(workers[0], 'message'), [{ type: 'alive' }]);
  assert.deepEqual(await count(other, 'people'), [[3]]);
  stop.abort();
  await assert.rejects(running, aborted);
  assert.deepEqual(await count(engine, 't'), [[200_000]]);
  assert.equal(workers.length, 1);
});

test('a load cancelled at its start or at its very end leaves the old table', async (t) => {
  const engine = await engineWith(t, { t: people });
  for (const fraction of [0, 1]) {
    const stop = new AbortController();
    const onProgress = (loaded, total) => loaded >= fraction * total && stop.abort();
    await assert.rejects(engine.load('t', numbers(200_000), { onProgress, signal: stop.signal }), aborted);
    assert.deepEqual(await count(engine, 't'), [[3]]);
  }
});

test('a cancel that a stuck worker ignores replaces it, and spares the calls of other engines', async (t) => {
  const { engine, workers } = await engineOnTestClock(t, { people });
  const other = await engineWith(t, { numbers: numbers(5) });
  const missed = deafen(workers[0]);
  const stop = new AbortController();
  const stuck = engine.query('source=people', { signal: stop.signal });
  const innocent = count(other, 'numbers');
  await missed;
  stop.abort();
  await assert.rejects(stuck, aborted);
  t.mock.timers.tick(60_000);
  assert.deepEqual(await Promise.all([count(engine, 'people'), innocent]), [[[3]], [[5]]]);
});

test('a silent worker fails its call, and is replaced', async (t) => {
  const { engine, workers } = await engineOnTestClock(t, { people });
  const missed = deafen(workers[0]);
  const stuck = engine.query('source=people');
  await missed;
  t.mock.timers.tick(60_000);
  await assert.rejects(stuck, { status: 500, type: 'engine-stopped', message: /no sign of life/ });
  assert.deepEqual(await count(engine, 'people'), [[3]]);
});

test('a dead worker fails its call, and the next has the same tables with the same options', async (t) => {
  const workers = watchWorkers(t);
  const engine = await engineWith(t, { dropped: people, replaced: people, t: numbers(200_000) });
  await engine.drop('dropped');
  await engine.load('replaced', 'zip\n1234\n', { format: 'csv', types: { zip: 'string' } });
  const tables = await engine.tables();

  const running = assert.rejects(engine.query(slow.ppl, slow.options), { status: 500, type: 'engine-stopped' });
  await setImmediate();
  await workers[0].terminate();
  await running;
  assert.deepEqual(await engine.tables(), tables);
  assert.deepEqual(await rows(engine, 'source=replaced'), [['1234']]);
});

test('a file that changed before the reload is reported lost, and the other tables stay', async (t) => {
  const folder = await mkdtemp(path.join(tmpdir(), 'ppl-'));
  t.after(() => rm(folder, { recursive: true }));
  const file = path.join(folder, 'people.csv');
  await writeFile(file, people);
  const { engine, workers } = await engineOnTestClock(t);
  await engine.load('file', await openAsBlob(file));
  await engine.load('people', people);

  await writeFile(file, 'changed');
  await workers[0].terminate();
  await assert.rejects(engine.tables(), { type: 'table-lost', message: /"file".*changed/ });
  assert.deepEqual(await count(engine, 'people'), [[3]]);
});

test('closing the last engine ends the worker, and a later engine starts another', async (t) => {
  const workers = watchWorkers(t);
  const engine = await engineWith(t, { people });
  await Promise.all([once(workers[0], 'exit'), engine.close()]);
  assert.deepEqual(await (await engineWith(t)).tables(), []);
});
