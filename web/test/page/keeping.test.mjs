// Results saved as tables, named queries, and the export that holds them all.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { BlobReader, BlobWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { engineWith } from '../api.mjs';
import { useBrowser } from '../browser.mjs';
import { button, confirmTable, drop, editor, run, saved, settled, shownRows, violations } from '../page.mjs';
import { importSource } from '../source.mjs';

const open = useBrowser();
const notice = (page, text) => page.getByRole('region', { name: 'Notices' }).getByText(text).waitFor();
const { resultDocuments, readArchive, writeArchive } = await importSource(
  'page/tables/rows.ts',
  'page/keeping/archive.ts',
);

test('a result loads again with its very names, types and values', async (t) => {
  const lines = Array.from({ length: 30_000 }, (_, n) => `${n},${'padding '.repeat(8)}${n}`);
  const engine = await engineWith(t, { t: `n,text\n${lines.join('\n')}\n` });
  const queries = [
    'source=t',
    'source=t | where n < 0',
    'source=t | eval `a.b` = n % 2 | stats avg(`a.b`), count() by `a.b`',
    `source=t | head 2 | eval day = '2024-01-01', big = 9007199254740993, whole = 2.0, small = 1, none = if(n = 0, '', null),
      ip = cast('::1' as ip), at = timestamp('2024-02-01 09:10:00.123456789'), list = array(n, 2), yes = true`,
  ];
  for (const query of queries) {
    const result = await engine.query(query, { sizeLimit: 0 });
    await engine.load('copy', [...resultDocuments(result)].join(''), { format: 'json' });
    const { schema, datarows } = await engine.query('source=copy', { sizeLimit: 0 });
    assert.deepEqual({ schema, datarows }, { schema: result.schema, datarows: result.datarows }, query);
  }
});

test('an export is read whole, or refused with the reason', async () => {
  const bytes = new Blob([Uint8Array.from({ length: 5000 }, (_, index) => (index * index) % 251)]);
  const table = { name: 'données', bytes, options: { fileName: '../a b.gz', edition: 1 } };
  const work = { tables: [table], queries: [{ name: '🐈', query: 'a\r\nb' }], history: [{ query: 'c', at: 1 }] };
  const archive = await writeArchive(work);
  const read = await readArchive(archive);
  assert.deepEqual(await read.tables[0].bytes.arrayBuffer(), await bytes.arrayBuffer());
  assert.deepEqual({ ...read, tables: [{ ...read.tables[0], bytes }] }, work);

  const rezipped = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const entry of await new ZipReader(new BlobReader(archive), { useWebWorkers: false }).getEntries()) {
    await rezipped.add(`folder/${entry.filename}`, new BlobReader(await entry.getData(new BlobWriter())));
  }
  assert.equal((await readArchive(await rezipped.close())).tables[0].bytes.size, bytes.size);

  const flipped = new Uint8Array(await archive.arrayBuffer());
  flipped[200] ^= 1;
  await assert.rejects(readArchive(new Blob([flipped])), /damaged/);
  await assert.rejects(readArchive(await writeArchive({ ...work, queries: [7] })), /damaged/);
  for (const other of [archive.slice(0, -30), new Blob(['a,b\n1,2\n']), new Blob([])]) {
    await assert.rejects(readArchive(other), /not an export/);
  }
});

test('keeping work', async (t) => {
  const page = await open(t);
  page.on('dialog', (prompt) => prompt.accept());
  const count = 'source=parsed | stats count() as rows, max(twice) as most';
  const counted = [
    ['rows', 'most'],
    ['12000', '23998'],
  ];
  await settled(page);

  async function saveQuery(query, name, label) {
    await run(page, query);
    await button(page, 'Save the query').click();
    await page.getByLabel('Name', { exact: true }).fill(name);
    await button(page, label).click();
    await notice(page, `Saved ${name}.`);
  }

  await t.test('a result becomes a table, with the rows that the size limit cut off', async () => {
    await drop(page, { 'numbers.csv': `n,k\n${Array.from({ length: 12_000 }, (_, n) => `${n},x`).join('\n')}` });
    await confirmTable(page);
    await run(page, 'source=numbers | eval twice = n * 2');
    await button(page, 'Save as a table').click();
    await page.getByLabel('Table name').fill('parsed');
    await confirmTable(page);
    await run(page, count);
    assert.deepEqual(await shownRows(page), counted);
  });

  await t.test('a query is named, and replaced only on a button that says so', async () => {
    await saveQuery('source=parsed | head 1', 'My count', 'Save');
    await saveQuery(count, 'My count', 'Replace');
    assert.deepEqual(await violations(page), []);
  });

  await t.test('an export brings it all back, replaces nothing, and adds nothing twice', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export all').click()]);
    const file = {
      name: download.suggestedFilename(),
      mimeType: 'application/zip',
      buffer: await readFile(await download.path()),
    };
    await button(page, 'Delete saved data').click();
    await notice(page, 'Deleted everything');
    await drop(page, { 'numbers.csv': 'n,k\n1,x\n' });
    await confirmTable(page);

    for (const way of ['Import', 'Choose files']) {
      if (way === 'Choose files') await button(page, 'Add data').click();
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, way).click()]);
      await chooser.setFiles(file);
      await notice(page, 'the table numbers is now numbers_2');
      await button(page, 'Dismiss').click();
    }
    assert.deepEqual(await saved(page), ['numbers', 'numbers_2', 'parsed']);
    await page.reload();
    await button(page, 'My count').click();
    assert.equal(await editor(page).textContent(), count);
    await page.getByRole('gridcell', { name: '23998' }).waitFor();
    await page.getByRole('list', { name: 'History' }).getByText('eval twice').waitFor();
  });
});
