// The preview: logs, several files, and files that are not text.
import assert from 'node:assert/strict';
import { appendFile, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { tableFromIPC } from '@uwdata/flechette';
import { useBrowser } from '../browser.mjs';
import { folder } from '../cli.mjs';
import { fixture, zip } from '../files.mjs';
import { button, confirmTable, drop, run, saved, settled, shownRows, violations } from '../page.mjs';

const open = useBrowser();
const syslog = (day, user) => `Mar  ${day} 10:00:00 web sshd[7]: Accepted key for ${user}\n`;

/** Only the browser itself can make a drop that holds a folder. */
async function dropFromDisk(page, file) {
  const devtools = await page.context().newCDPSession(page);
  const drag = { x: 300, y: 300, data: { items: [], files: [file], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, ...drag });
}

test('the preview', async (t) => {
  const page = await open(t);
  const fetched = [];
  page.on('request', (request) => fetched.push(path.basename(request.url())));
  const dialog = page.getByRole('dialog');
  const choose = (label, option) => dialog.getByRole('combobox', { name: label }).selectOption(option);
  const rowsOf = async (query) => {
    await run(page, query);
    return (await shownRows(page)).slice(1);
  };
  await settled(page);

  await t.test("a folder's logs merge oldest first, with a year and a zone, though they grow meanwhile", async (t) => {
    const root = await folder(t, {
      'auth/auth.log': syslog(3, 'cy'),
      'auth/auth.log.1': syslog(2, 'bo'),
      'auth/auth.log.2.gz': gzipSync(syslog(1, 'ada')),
      'auth/auth.log.3': syslog(1, 'unwanted'),
      'auth/wtmp': Buffer.alloc(8),
    });
    await dropFromDisk(page, path.join(root, 'auth'));
    await dialog.getByText(/4 rows · read as Syslog/).waitFor();
    await dialog.getByText('skipped wtmp').waitFor();
    await dialog.getByText(/set “Year”/).waitFor();
    await appendFile(path.join(root, 'auth/auth.log'), syslog(4, 'late'));
    await dialog.getByLabel('auth.log.3').uncheck();
    await dialog.getByLabel('Year').fill('2020');
    await dialog.getByLabel('Time zone').fill('Europe/Paris');
    await dialog.getByText('2020-03-01 09:00:00').waitFor();
    assert.deepEqual(await violations(page), []);
    await confirmTable(page);
    assert.deepEqual(await rowsOf('source=auth | fields @timestamp, file'), [
      ['2020-03-01 09:00:00', 'auth.log.2.gz'],
      ['2020-03-02 09:00:00', 'auth.log.1'],
      ['2020-03-03 09:00:00', 'auth.log'],
    ]);
    assert.ok(!fetched.includes('ppl-decoders.js'));

    await rm(path.join(root, 'auth/auth.log'));
    await button(page, 'Change auth').click();
    await dialog.getByLabel('Type of pid').selectOption('string');
    await confirmTable(page, 'Save table');
    assert.deepEqual(await rowsOf('source=auth | stats count() by pid'), [['3', '7']]);
  });

  await t.test("a pattern of the user's shows its captures, and counts the lines that it misses", async () => {
    await drop(page, { 'jobs.log': '😀 job=a took 5\nno such thing\n😀 job=<b> took 17\n' });
    await choose('Format', 'Log');
    await choose('Log format', 'My own pattern');
    await dialog.getByRole('textbox', { name: 'Pattern' }).fill('job=(?<job>\\S+) took %{INT:ms}');
    await dialog.getByText('1 line does not match.').waitFor();
    assert.deepEqual(await dialog.locator('mark').allTextContents(), ['a', '5', '<b>', '17']);
    await confirmTable(page);
    assert.deepEqual(await rowsOf('source=jobs | where isnotnull(job) | fields job'), [['a'], ['<b>']]);
  });

  await t.test('another encoding keeps the chosen types, though it spells the names anew', async () => {
    await drop(page, { 'cafes.csv': Buffer.from('caf\xe9,zip\n1,2\n', 'latin1') });
    assert.match(await dialog.getByRole('alert').innerText(), /set “Encoding”, for example to “Windows Western”/);
    await choose('Encoding', 'Windows Cyrillic');
    await dialog.getByLabel('Type of cafй').selectOption('string');
    await dialog.getByLabel('Type of zip').selectOption('double');
    await choose('Encoding', 'Windows Western');
    assert.equal(await dialog.getByLabel('Type of café').inputValue(), 'string');
    await confirmTable(page);
    assert.deepEqual(await rowsOf('source=cafes | eval a = typeof(`café`), b = typeof(zip) | fields a, b'), [
      ['STRING', 'DOUBLE'],
    ]);
  });

  await t.test('any array can be the rows, and any field the time', async () => {
    const report = { hosts: [{ name: 'a' }], data: { events: [{ at: 1700000000 }, { at: 1700000060 }] } };
    await drop(page, { 'report.json': JSON.stringify(report) });
    await choose('Rows from', 'data.events (2 rows)');
    await choose('Time field', 'at');
    await dialog.getByRole('rowheader', { name: '@timestamp' }).waitFor();
    await confirmTable(page);
    assert.deepEqual(await rowsOf('source=report | fields @timestamp'), [
      ['2023-11-14 22:13:20'],
      ['2023-11-14 22:14:20'],
    ]);
  });

  await t.test("an archive's unlike files make a table each", async () => {
    const members = {
      'book.xlsx': fixture('orders.xlsx'),
      'colours.csv': 'red,green\nblue,pink\n',
      'typed.parquet': fixture('types.parquet'),
    };
    await drop(page, { 'export.zip': await zip(members) });
    await choose('Sheet', 'People');
    await dialog.getByRole('rowheader', { name: 'badge' }).waitFor();
    await button(page, 'Add table').click();
    await choose('First row', 'Data').then(() => dialog.getByRole('rowheader', { name: 'column_1' }).waitFor());
    await confirmTable(page, 'Add all 2');
    assert.deepEqual(await rowsOf('source=colours'), [
      ['red', 'green'],
      ['blue', 'pink'],
    ]);
  });

  await t.test('all of them are read alike after a reload', async () => {
    await saved(page);
    await page.reload();
    await settled(page);
    assert.deepEqual(await rowsOf('source=auth | stats min(@timestamp), dc(file)'), [['2020-03-01 09:00:00', '3']]);
    assert.deepEqual(await rowsOf('source=book | fields name'), [['Ada'], ['Bo']]);
    assert.deepEqual(await rowsOf('source=typed | head 1 | fields ns'), [['2024-02-01 09:10:00.123456789']]);
  });

  await t.test('a second download leaves the first to finish, and Arrow has every row', async () => {
    await run(page, 'source=logs | append [source=logs] | fields @timestamp');
    const downloads = new Promise((resolve) => {
      const paths = {};
      page.on('download', async (file) => {
        paths[file.suggestedFilename()] = await file.path();
        if (Object.keys(paths).length === 3) resolve(paths);
      });
    });
    await button(page, 'Download').click();
    // In one task, so that none can finish before the next begins.
    await page.getByRole('menuitem', { name: /^(CSV|NDJSON|Arrow)$/ }).evaluateAll((items) => {
      for (const item of items) item.click();
    });
    const paths = await downloads;
    const lines = (await readFile(paths['result.ndjson'], 'utf8')).split('\n').length - 1;
    assert.ok(lines > 10_000);
    assert.equal(tableFromIPC(await readFile(paths['result.arrow'])).numRows, lines);
  });
});
