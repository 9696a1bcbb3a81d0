// What must not be lost: to another tab, to a link, or to a table that takes a name.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { useBrowser } from '../browser.mjs';
import { address, button, confirmTable, drop, editor, run, saved, settled, shownRows } from '../page.mjs';

const open = useBrowser();
const cell = (page, name) => page.getByRole('gridcell', { name, exact: true }).waitFor();
const notice = (page, text) => page.getByRole('region', { name: 'Notices' }).getByText(text).waitFor();
const remembered = (page, query) => page.getByRole('list', { name: 'History' }).getByText(query).waitFor();

async function add(page, name, value, label) {
  await drop(page, { 'new.csv': `owner,n\n${value},1\n` });
  await page.getByLabel('Table name').fill(name);
  await confirmTable(page, label);
  await saved(page);
}

async function ownerOf(page, name) {
  await run(page, `source=${name}`);
  return (await shownRows(page))[1][0];
}

test('two tabs', async (t) => {
  const a = await open(t);
  const b = await a.context().newPage();
  // With `deaf` set, b is a tab that has not yet heard of the other's write.
  await b.addInitScript(() => {
    const { addEventListener } = BroadcastChannel.prototype;
    BroadcastChannel.prototype.addEventListener = function (type, listener) {
      addEventListener.call(this, type, (event) => globalThis.deaf || listener(event));
    };
  });
  await b.goto(a.url());
  b.on('dialog', (prompt) => prompt.accept());
  const deafen = (deaf) => b.evaluate((deaf) => Object.assign(globalThis, { deaf }).deaf, deaf);
  await Promise.all([settled(a), settled(b)]);

  await t.test('each follows the tables of the other, in an open preview too', async () => {
    await drop(b, { 'sales.csv': 'owner,n\nfrom b,1\n' });
    await b.getByText('1 row ·').waitFor();
    await add(a, 'sales', 'first');
    await b.getByText('This will replace your table sales.').waitFor();
    await button(b, 'Cancel').click();
    assert.equal(await ownerOf(b, 'sales'), 'first');
    await add(a, 'sales', 'second', 'Replace table');
    await cell(b, 'second');
  });

  await t.test('changing a table that the other has replaced meanwhile keeps both', async () => {
    await button(b, 'Change sales').click();
    await b.getByLabel('Type of n').selectOption('string');
    await add(a, 'sales', 'third', 'Replace table');
    await confirmTable(b, 'Save table');
    await notice(b, /saved as sales_2/);
    assert.deepEqual([await ownerOf(b, 'sales'), await ownerOf(b, 'sales_2')], ['third', 'second']);
  });

  await t.test('a stale tab can neither overwrite, rename away nor delete what it has not seen', async () => {
    await deafen(true);
    await add(a, 'stock', 'from a');
    await add(b, 'stock', 'from b');
    await notice(b, /saved as stock_2/);

    await add(a, 'sales', 'fourth', 'Replace table');
    await button(b, 'Change sales').click();
    await b.getByLabel('Table name').fill('renamed');
    await confirmTable(b, 'Save table');
    await saved(b);

    await add(a, 'sales', 'fifth', 'Replace table');
    await button(b, 'Delete sales').click();
    await notice(b, /not deleted/);
    await deafen(false);
    const owners = { stock: 'from a', stock_2: 'from b', renamed: 'third', sales: 'fifth' };
    for (const [name, owner] of Object.entries(owners)) assert.equal(await ownerOf(a, name), owner);
  });

  await t.test('an unfinished query goes to the history when a file or a link replaces it', async () => {
    await run(a, 'source=logs | where unfinished =');
    await add(a, 'more', 'x');
    await remembered(a, 'where unfinished =');
    await run(a, 'source=logs | stats halfway(');
    await a.evaluate((hash) => location.assign(hash), address('source=logs | head 1'));
    await remembered(b, 'stats halfway(');
  });

  await t.test('a table may hide a sample, except in lessons', async () => {
    await add(a, 'employees', 'mine');
    await a.getByText('Hidden by your table of this name').waitFor();
    await run(a, 'source=employees | stats count()');
    await cell(a, '1');
    await button(a, 'Lessons').click();
    await cell(a, '200');
    await button(a, 'Lessons').click();
    await cell(a, '1');
  });

  await t.test(
    "a link's table hides a sample, outlasts an edit and a reload, and is listed once when saved",
    async () => {
      const table = { name: 'accounts', text: 'owner,n\nlinked,30\n', options: { format: 'csv' } };
      const link = `${address('source=accounts')}&tables=${deflateSync(JSON.stringify([table])).toString('base64url')}`;
      await run(b, 'source=logs | sort draft of b');
      await b.goto('about:blank');
      await b.goto(new URL(link, a.url()).href);
      await cell(b, 'linked');
      await remembered(b, 'sort draft of b');

      await run(b, 'source=accounts | stats sum(n)');
      await run(a, 'source=logs | head 2');
      await b.reload();
      await cell(b, '30');
      assert.equal(await editor(b).textContent(), 'source=accounts | stats sum(n)');

      await button(b, 'Save accounts').click();
      await notice(b, 'Saved accounts.');
      await b.goto(new URL(link, a.url()).href);
      await cell(b, 'linked');
      assert.equal(await button(b, 'Remove accounts').count(), 0);
    },
  );
});
