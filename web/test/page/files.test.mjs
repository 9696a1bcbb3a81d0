import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { useBrowser } from '../browser.mjs';
import { button, confirmTable, download, drop, editor, run, saved, settled, shownRows } from '../page.mjs';

const open = useBrowser();
const lines = (...rows) => `${rows.join('\n')}\n`;

test("a user's own files", async (t) => {
  const page = await open(t, '', { permissions: ['clipboard-read', 'clipboard-write'] });
  const dialog = page.getByRole('dialog');
  const prompts = [];
  page.on('dialog', (prompt) => {
    prompts.push(prompt.type());
    prompt.accept();
  });
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await settled(page);

  const orders = [
    ['day', 'zip', 'amount'],
    ['2024-02-01', '12345', '-5'],
    ['2024-04-03', '54321', '7'],
  ];

  await t.test('a dropped file is previewed, settled and named', async () => {
    await drop(page, { 'My Orders.csv': lines('day,zip,amount', '01/02/2024,12345,-5', '03/04/2024,54321,7') });
    assert.equal(await dialog.getByLabel('Table name').inputValue(), 'my_orders');
    await dialog.getByText('Set “Date order” to “Day first” or “Month first”').waitFor();
    await dialog.getByLabel('Date order').selectOption('Day first');
    await dialog.getByLabel('Type of zip').selectOption('string');

    await dialog.getByLabel('Table name').fill('logs');
    await dialog.getByText('This will hide the sample logs, except in lessons.').waitFor();
    await dialog.getByLabel('Table name').fill('orders');
    await confirmTable(page);
    assert.equal(await editor(page).textContent(), 'source=orders');
    assert.deepEqual(await shownRows(page), orders);
    await run(page, 'source=my_orders');
    assert.match(await page.getByRole('alert').innerText(), /my_orders/);
  });

  await t.test('tables, their options, the query and the history survive a reload', async () => {
    await run(page, 'source=orders | head 2');
    const remembered = page.getByRole('list', { name: 'History' }).getByText('source=orders | head 2');
    await remembered.waitFor();
    await saved(page);
    await page.reload();
    await settled(page);
    assert.deepEqual(await shownRows(page), orders);
    assert.equal(await page.getByRole('columnheader', { name: 'zip' }).getAttribute('title'), 'zip: string');
    await remembered.waitFor();
  });

  await t.test('a bad line is reported by its number, and cancelling changes nothing', async () => {
    await drop(page, { 'orders.ndjson': lines('{"a":1}', '{"a":', '{"a":3}') });
    assert.match(await dialog.getByRole('alert').innerText(), /line 2/);
    await dialog.getByLabel('Skip bad lines').check();
    await dialog.getByText(/2 rows/).waitFor();
    await button(page, 'Cancel').click();
    await run(page, 'source=orders');
    assert.deepEqual(await shownRows(page), orders);
    await run(page, 'source=orders_2');
    assert.match(await page.getByRole('alert').innerText(), /orders_2/);
  });

  await t.test('pasted text takes a mapping', async () => {
    await button(page, 'Add data').click();
    await dialog.getByLabel('Or paste your data').fill('{"code":200,"http":{"route":"/cart"}}');
    await button(page, 'Preview').click();
    await dialog.getByRole('row', { name: 'http.route' }).getByText('/cart').waitFor();
    await dialog.getByText('Use an index mapping').click();
    await dialog.getByLabel('Index mapping').fill('{"properties":{"code":{"type":"keyword"}}}');
    await button(page, 'Apply mapping').click();
    await confirmTable(page);
    assert.equal(await page.getByRole('columnheader', { name: 'code' }).getAttribute('title'), 'code: string');
  });

  await t.test('text pasted outside the editor is previewed, and Enter adds it', async () => {
    await page.evaluate(() => navigator.clipboard.writeText('x\ty\n1\t2\n'));
    await page.getByRole('grid').press('Control+v');
    await dialog.getByText(/1 row/).waitFor();
    await page.keyboard.press('Enter');
    await page.getByRole('columnheader', { name: 'y' }).waitFor();
    assert.equal(await editor(page).textContent(), 'source=pasted_2');
  });

  await t.test('HTML stays text, and null differs from "null" and ""', async () => {
    const html = '<img src=x onerror=alert(1)>';
    const rows = [html, null, 'null', '', '=1+1'].map((value) => JSON.stringify({ [html]: value }));
    await drop(page, { [`${html}.ndjson`]: lines(...rows) });
    await dialog.getByRole('rowheader', { name: html }).waitFor();
    assert.equal(await dialog.locator('img').count(), 0);
    await confirmTable(page);
    for (const name of [html, 'null value', 'null', 'empty string']) {
      assert.equal(await page.getByRole('gridcell', { name, exact: true }).count(), 1, name);
    }

    await button(page, 'Copy').click();
    await page.getByRole('menuitem', { name: 'For a spreadsheet' }).click();
    await page.getByText('Copied 5 rows').waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /\n'=1\+1\n$/);
    assert.doesNotMatch(await download(page, 'Markdown'), /<img/);

    await run(page, `source=orders | fields \`${html}\``);
    assert.ok((await page.getByRole('alert').innerText()).includes(html));
    assert.equal(await page.locator('img[src=x]').count(), 0);
    assert.deepEqual(prompts, []);
  });

  await t.test('a download holds the rows that the size limit cut off', async () => {
    const numbers = Array.from({ length: 12_000 }, (_, index) => index - 1);
    const buffer = gzipSync(lines('n', ...numbers));
    await button(page, 'Add data').click();
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose files').click()]);
    await chooser.setFiles({ name: 'numbers.csv.gz', mimeType: 'application/gzip', buffer });
    await confirmTable(page);
    assert.match(await page.getByRole('status').innerText(), /10,000 rows.*truncated/s);
    assert.equal(await download(page, 'CSV'), `n\r\n${numbers.join('\r\n')}\r\n`);
    assert.deepEqual(
      JSON.parse(await download(page, 'JSON')),
      numbers.map((n) => ({ n })),
    );
  });

  await t.test('of very many columns, only those in view are rendered', async () => {
    const numbers = Array.from({ length: 500 }, (_, index) => index);
    await drop(page, { 'wide.csv': lines(numbers.map((n) => `c${n}`).join(), numbers.join()) });
    await confirmTable(page);
    await page.getByRole('grid').press('End');
    await page.getByRole('gridcell', { name: '498' }).waitFor();
    assert.ok((await page.getByRole('columnheader').count()) < 30);
  });

  await t.test('a saved table can be renamed, and deleted', async () => {
    await button(page, 'Change orders').click();
    await dialog.getByLabel('Table name').fill('sales');
    await confirmTable(page, 'Save table');
    assert.deepEqual(await shownRows(page), orders);
    await button(page, 'Change orders').waitFor({ state: 'detached' });

    await button(page, 'Delete sales').click();
    await page.getByRole('alert').getByText(/sales/).first().waitFor();
    assert.deepEqual(await saved(page), ['img_src_x_onerror_alert_1', 'numbers', 'pasted', 'pasted_2', 'wide']);

    await button(page, 'Delete saved data').click();
    await page.getByText('Deleted everything').waitFor();
    assert.deepEqual(await saved(page), []);
    assert.equal(await page.getByRole('list', { name: 'History' }).count(), 0);
  });

  await t.test('no other origin was asked for anything', () => {
    assert.deepEqual([...origins], [new URL(page.url()).origin]);
  });
});

test('storage that opens late is used from then on', async (t) => {
  const page = await open(t, 'blank.html');
  await page.addInitScript(() => {
    // The page's ten seconds of patience pass at once, and the database opens when the test says.
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (act, ms, ...rest) => setTimeout(act, ms === 10_000 ? 0 : ms, ...rest);
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = (...args) => {
      IDBFactory.prototype.open = open;
      const request = open.apply(indexedDB, args);
      const holdBack = (event) => {
        event.stopImmediatePropagation();
        globalThis.openNow = () => request.onsuccess(event);
      };
      request.addEventListener('success', holdBack);
      return request;
    };
  });
  await page.goto(new URL('.', page.url()).href);
  await page.getByText('slow to open').waitFor();
  await page.waitForFunction(() => globalThis.openNow !== undefined);
  await page.evaluate(() => openNow());
  await drop(page, { 'tiny.csv': lines('a', '1') });
  await confirmTable(page);
  assert.deepEqual(await saved(page), ['tiny']);
});

const storageTroubles = {
  'storage is blocked': (page) =>
    page.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('denied', 'SecurityError');
      };
    }),
  'storage is full': async (page) => {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 1 });
  },
  'saved by a newer version': (page) => page.addInitScript(() => indexedDB.open('ppl-playground', 1000)),
};

for (const [notice, cause] of Object.entries(storageTroubles)) {
  test(`the page goes on in memory after "${notice}"`, async (t) => {
    const page = await open(t, 'blank.html');
    await cause(page);
    await page.goto(new URL('.', page.url()).href);
    await drop(page, { 'tiny.csv': lines('a', '1') });
    await confirmTable(page);
    assert.deepEqual(await shownRows(page), [['a'], ['1']]);
    await page.getByRole('region', { name: 'Notices' }).getByText(notice).waitFor();
    await page.getByText('Not saved: in memory only').waitFor();
  });
}
