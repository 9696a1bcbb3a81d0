import assert from 'node:assert/strict';
import { copyFile, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { createEngine } from '../dist/ppl.js';
import { engineWith, people, rows } from './api.mjs';

const dist = new URL('../dist/', import.meta.url);

test('SQL comes as text and as bytes', async (t) => {
  const engine = await engineWith(t, { people });
  const ppl = "source=people | where name != 'é' | reverse | fields name";
  const { text, bytes } = await engine.export(ppl, { to: 'spark', orderBy: 'age' });
  assert.match(text, /SELECT name\nFROM people\nWHERE name <> 'é'\nORDER BY age DESC\n$/);
  assert.equal(new TextDecoder().decode(bytes), text);
  const other = await engine.export(ppl, { to: 'datafusion', orderBy: ['age', 'name'] });
  assert.match(other.text, /ORDER BY age DESC NULLS LAST, name DESC NULLS LAST\n$/);
});

test('Substrait comes as a protocol buffer with an outline, and warns of an unknown order', async (t) => {
  const engine = await engineWith(t, { people });
  const { text, bytes, warnings } = await engine.export('source=people | head 2', { to: 'substrait' });
  assert.equal(text, 'Fetch 2\n  Read people [name, age]\n');
  assert.ok(Buffer.from(bytes).includes('ppl-playground'));
  assert.deepEqual(
    warnings.map(({ code, span }) => [code, span]),
    [['order-unknown', [16, 22]]],
  );
});

test('a mapping takes the place of data, with its text, keyword and nested types', async (t) => {
  const engine = await engineWith(t);
  const http = { properties: { status: { type: 'short' } } };
  const properties = { tag: { type: 'keyword' }, body: { type: 'text' }, http };
  await engine.load('t', '', { mapping: { properties } });
  const { text } = await engine.export('source=t tag=x | stats max(http.status)', { to: 'spark' });
  assert.match(text, /"http": \{"status": "smallint"\}.*WHERE tag = 'x'/s);
  await assert.rejects(engine.export('source=t body=x', { to: 'spark' }), /full-text search cannot be exported/);
});

test('a refusal has a span in UTF-16 units, and bad options are named', async (t) => {
  const engine = await engineWith(t, { people });
  const ppl = "source=people | eval a = '😀', b = crc32(name)";
  const span = [ppl.indexOf('crc32'), ppl.length];
  const type = 'UnsupportedOperationException';
  await assert.rejects(engine.export(ppl, { to: 'datafusion' }), { status: 400, type, span });
  await assert.rejects(engine.export('source=nobody', { to: 'spark' }), { status: 404 });
  await assert.rejects(engine.export('source=people'), { status: 400, hint: /spark, datafusion and substrait/ });
  await assert.rejects(engine.export('source=people', { to: 'spark', orderBy: 1 }), /orderBy must be a string/);
  await assert.rejects(engine.export('source=people', { to: 'spark', signal: AbortSignal.abort() }), { status: 499 });
  await engine.close();
  await assert.rejects(engine.export('source=people', { to: 'spark' }), { type: 'engine-closed' });
});

test('a missing ppl-export.wasm fails only the export, and is looked for again', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'ppl-export-'));
  t.after(() => rm(folder, { recursive: true }));
  const provide = (name) => copyFile(new URL(name, dist), join(folder, name));
  await provide('ppl.wasm');
  const engine = await createEngine({ wasm: join(folder, 'ppl.wasm') });
  t.after(() => engine.close());
  await engine.load('people', people, { format: 'csv' });

  const ppl = 'source=people | stats count()';
  await assert.rejects(engine.export(ppl, { to: 'spark' }), { type: 'engine-unavailable', message: /ppl-export/ });
  assert.deepEqual(await rows(engine, ppl), [[3]]);
  await provide('ppl-export.wasm');
  assert.match((await engine.export(ppl, { to: 'spark' })).text, /COUNT\(\*\)/);
});

test('the run scripts ship beside the module', async () => {
  for (const name of ['run_spark.py', 'run_datafusion.py']) {
    assert.match(await readFile(new URL(name, dist), 'utf8'), /^#!.*python3/);
  }
});
