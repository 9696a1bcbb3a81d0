import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { createEngine } from '../../dist/ppl.js';
import { dist, useBrowser } from '../browser.mjs';
import { address, button, download, editor, run, sample, settled, violations } from '../page.mjs';

const open = useBrowser();
const engine = await createEngine();
after(() => engine.close());
await engine.load('logs', await readFile(`${dist}/samples/logs.ndjson`));
const logs = await sample('logs');

const queryOf = async (page) => (await editor(page).locator('.cm-line').allTextContents()).join('\n');
const timeline = (page) => page.getByRole('region', { name: 'Rows over time' });
const item = (page, name) => page.getByRole('menuitem', { name });
const cell = (page, text) => page.getByRole('gridcell', { name: text }).first();

/** Does a gesture, and resolves to the command that it wrote once the page has caught up. */
async function written(page, gesture) {
  // The highlight is brief, so it is read in the page as soon as the text changes.
  await page.evaluate(() => {
    const content = document.querySelector('.cm-content');
    const before = content.textContent;
    window.highlighted = undefined;
    new MutationObserver((_, observer) => {
      if (content.textContent === before) return;
      observer.disconnect();
      window.highlighted = [...content.querySelectorAll('.written')].map((piece) => piece.textContent);
    }).observe(content, { subtree: true, childList: true, characterData: true });
  });
  await gesture();
  const pieces = await (await page.waitForFunction('highlighted')).jsonValue();
  await settled(page);
  return pieces.join('');
}

/** Drags between two fractions of an element's width. */
async function drag(page, element, from, to) {
  const { x, y, width, height } = await element.boundingBox();
  await page.mouse.move(x + from * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
}

async function assertIsIncident(page) {
  const query = await queryOf(page);
  const rows = JSON.parse(await download(page, 'JSON'));
  const { datarows, warnings } = await engine.query(query, { strict: true });
  assert.deepEqual([rows.map(Object.values), warnings], [datarows, []]);
  const incident = logs.filter(
    (log) =>
      log.severityText === 'ERROR' &&
      log.resource.attributes.service.name === 'payment' &&
      log['@timestamp'].includes('T14:'),
  );
  assert.ok(incident.length > 50);
  assert.deepEqual(
    rows.map(({ body }) => body),
    incident.map(({ body }) => body),
  );
}

test('exploring by pointing', async (t) => {
  const page = await open(t, 'blank.html', { viewport: { width: 1440, height: 900 } });
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.goto(new URL('.', page.url()).href);
  await settled(page);

  await t.test('the first example has nothing new in the way, and fetches none of it', async () => {
    assert.equal(await page.locator('.timeline, .field-list, .pattern-preview, .extractor').count(), 0);
    assert.equal(
      requested.some((url) => /\/parts-\w+\.js$/.test(url)),
      false,
    );
  });

  await t.test('the histogram counts every row in its bucket', async () => {
    await button(page, 'Show logs').click();
    await timeline(page).getByText('per 15m').waitFor();
    const heights = await page
      .locator('.bucket')
      .evaluateAll((all) =>
        all.map((bucket) => [...bucket.children].reduce((sum, part) => sum + Number.parseFloat(part.style.height), 0)),
      );
    const counts = Array(96).fill(0);
    for (const log of logs) counts[Math.floor((Date.parse(log['@timestamp']) % 86_400_000) / 900_000)]++;
    assert.deepEqual(
      heights.map((height) => Math.round((height * Math.max(...counts)) / 100)),
      counts,
    );
  });

  await t.test('the incident is narrowed to its service and minutes without typing', async () => {
    const range = (from, to) => `where @timestamp >= '2025-03-18 ${from}:00' and @timestamp < '2025-03-18 ${to}:00'`;
    const histogram = timeline(page).locator('.brush');
    assert.equal(await written(page, () => drag(page, histogram, 52.5 / 96, 63.5 / 96)), range('13:00', '16:00'));
    await timeline(page).getByText('per 5m').waitFor();
    assert.equal(await written(page, () => drag(page, histogram, 21.5 / 36, 13.5 / 36)), range('14:05', '14:50'));
    await timeline(page).getByText('per 30s').waitFor();
    await written(page, () => button(timeline(page), 'ERROR').click());

    await button(page, 'Fields').click();
    const fields = page.getByRole('complementary', { name: 'Fields of the result' });
    await fields.getByRole('button', { name: 'resource.attributes.service.name' }).click();
    await fields.getByText('0% null · 3 distinct').waitFor();
    assert.deepEqual(await violations(page), []);
    await written(page, () => button(page, 'Filter for payment').click());
    assert.deepEqual((await queryOf(page)).split('\n| '), [
      'source=logs',
      range('14:05', '14:50'),
      "where severityText = 'ERROR'",
      "where resource.attributes.service.name = 'payment'",
    ]);
    await assertIsIncident(page);
  });

  await t.test('one undo takes one gesture back, wherever the focus is', async () => {
    await button(page, 'Undo').click();
    assert.match(await queryOf(page), /'ERROR'$/);
    await page.getByRole('grid').press('ControlOrMeta+z');
    assert.match(await queryOf(page), /14:50:00'$/);
  });

  await t.test('a summary opens in the editor', async () => {
    await page.getByText(/0% null · [4-9] distinct/).waitFor();
    await written(page, () => button(page, 'PPL for these values').click());
    assert.match(
      await queryOf(page),
      /stats count\(\) as n by resource.attributes.service.name\n\| sort - n\n\| head 8$/,
    );
    await button(page, 'Fields').click();
  });

  await t.test('a bar, a series and a stretch of a chart each filter', async () => {
    await page.getByRole('tab', { name: 'Chart' }).click();
    const bar = page.locator('[aria-label=bar] rect').first();
    await bar.hover();
    const [, service] = /^\W*(\w+?)\W*n: /.exec(await page.locator('[aria-label=tip] text').textContent());
    assert.equal(await written(page, () => bar.click()), `where resource.attributes.service.name = '${service}'`);

    await run(page, 'source=logs\n| timechart span=1h count() by severityText');
    await page.locator('[aria-label=line]').waitFor();
    await written(page, () => drag(page, page.locator('[aria-label=line]'), 13.5 / 23, 15.5 / 23));
    await written(page, () => button(page, 'WARN').click());
    assert.deepEqual((await queryOf(page)).split('\n| ').slice(1), [
      "where @timestamp >= '2025-03-18 13:00:00' and @timestamp < '2025-03-18 16:00:00'",
      'timechart span=1h count() by severityText',
      "where severityText = 'WARN'",
    ]);
  });

  await t.test('a header sorts, totals and hides, and a cell filters, by keyboard too', async () => {
    await run(page, 'source=accounts | fields firstname, age, employer');
    const onHeader = (name, action) =>
      written(page, async () => {
        await page.getByRole('columnheader', { name }).click();
        await item(page, action).click();
      });
    assert.equal(await onHeader('age', 'Total'), 'addcoltotals age');
    assert.equal(await onHeader('age', 'Sort descending'), 'sort - age');
    await page.keyboard.press('End');
    await page.keyboard.press('Space');
    await item(page, 'Filter against').waitFor();
    assert.deepEqual(await violations(page), []);
    await page.keyboard.press('ArrowDown');
    assert.match(
      await written(page, () => page.keyboard.press('Enter')),
      /^where employer != '\w+' or isnull\(employer\)$/,
    );
    assert.equal(await onHeader('firstname', 'Hide'), 'fields - firstname');
    assert.match(await queryOf(page), /sort - age\n\| where .*\n\| addcoltotals age\n\| fields - firstname$/);
  });

  await t.test('sought words are marked, long text wraps, and a row opens among its neighbours', async () => {
    await run(page, 'source=logs "failed login" | fields @timestamp, body, attributes');
    assert.deepEqual(await cell(page, 'Failed login').locator('mark').allTextContents(), ['Failed', 'login']);
    await cell(page, 'Failed login').click({ button: 'right' });
    await item(page, 'Wrap long text').click();
    const cut = await page
      .locator('[data-wraps=true]')
      .evaluateAll(
        (all) =>
          all.filter((cell) => cell.scrollHeight > cell.clientHeight || cell.scrollWidth > cell.clientWidth).length,
      );
    assert.deepEqual([cut, (await cell(page, 'Failed login').boundingBox()).height > 40], [0, true]);

    await page.keyboard.press('Shift+Enter');
    const at = logs.findIndex(({ body }) => body.startsWith('Failed login'));
    await page.getByRole('tab', { name: 'Rows around it' }).click();
    await page.getByText(`Row ${at + 1} of logs`).waitFor();
    assert.deepEqual(
      await page.locator('.neighbours td:nth-child(5)').allTextContents(),
      logs.slice(at - 5, at + 6).map(({ body }) => body),
    );
    await page.getByRole('tab', { name: 'Values' }).click();
    const ip = logs[at].attributes.http.client_ip;
    await button(page, `Filter for ${ip}`).waitFor();
    assert.deepEqual(await violations(page), []);
    assert.equal(
      await written(page, () => button(page, `Filter for ${ip}`).click()),
      `where attributes.http.client_ip = '${ip}'`,
    );
  });

  await t.test('text selected in a cell proposes a rex, whose captures show as it is typed', async () => {
    await run(page, "source=logs | where like(body, 'Search%') | fields body");
    const [from, to] = await cell(page, 'returned 17').evaluate((cell) => {
      const text = [...cell.childNodes].find((node) => node.data?.includes('17'));
      const range = new Range();
      range.setStart(text, text.data.indexOf('17'));
      range.setEnd(text, text.data.indexOf('17') + 2);
      const [inner, outer] = [range.getBoundingClientRect(), cell.getBoundingClientRect()];
      return [inner.left, inner.right].map((x) => (x - outer.left) / outer.width);
    });
    await drag(page, cell(page, 'returned 17'), from, to);
    const searches = logs.filter(({ body }) => body.startsWith('Search'));
    const share = (pattern) =>
      `Matches ${searches.filter(({ body }) => pattern.test(body)).length} of ${searches.length} rows`;
    await page.getByText(share(/returned \d/)).waitFor();
    assert.equal(
      await written(page, () => button(page, 'Extract').click()),
      String.raw`rex field=body 'returned (?<number>\d+)'`,
    );

    await editor(page).press('ControlOrMeta+End');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.insertText('(?<last>7) ');
    const preview = page.getByRole('region', { name: 'Pattern' });
    await preview.getByText(share(/returned \d+7 /)).waitFor();
    assert.deepEqual((await preview.locator('mark').allTextContents()).slice(0, 2), ['1', '7']);
    assert.equal(await preview.getByText('no match').count(), 2);
    assert.deepEqual(await violations(page), []);
  });

  await t.test('a keystroke cancels a summary that is under way', async () => {
    await page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      window.cancelled = false;
      Worker.prototype.postMessage = function (message, ...rest) {
        if (message.request?.params.includes('min(@timestamp)')) window.held = message.id;
        else post.call(this, message, ...rest);
        if (message.type === 'cancel' && message.id === window.held) window.cancelled = true;
      };
    });
    await button(page, 'Show logs').click();
    await page.waitForFunction('window.held');
    await editor(page).press('Space');
    assert.equal(await page.evaluate('cancelled'), true);
  });
});

test('on a phone, the incident is narrowed by touch and by keys', async (t) => {
  const page = await open(t, address('source=logs'), {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  await written(page, () => button(timeline(page), 'ERROR').tap());
  await button(page, 'Tables and examples').tap();
  await page.getByRole('button', { name: /^logs/ }).tap();
  await button(page, 'Summarize resource.attributes.service.name').tap();
  await written(page, () => button(page, 'Filter for payment').tap());

  await timeline(page).getByText('per 30s').waitFor();
  const { x, y, width } = await timeline(page).locator('.brush').boundingBox();
  const touch = await page.context().newCDPSession(page);
  const wide = await written(page, async () => {
    for (const [type, at] of [['touchStart', 0.5], ['touchMove', 0.3], ['touchMove', 0.005], ['touchEnd']]) {
      // A finger lifted while moving is a fling, and Chromium spends the next tap on stopping it.
      if (type === 'touchEnd') await page.waitForTimeout(200);
      await touch.send('Input.dispatchTouchEvent', { type, touchPoints: at ? [{ x: x + at * width, y: y + 20 }] : [] });
    }
  });
  assert.match(wide, /^where @timestamp >= '2025-03-18 14:06:00' and @timestamp < '2025-03-18 14:2/);
  await button(page, 'Undo').tap();
  await timeline(page).getByText('per 30s').waitFor();
  await settled(page);
  await timeline(page).getByRole('slider').press('Shift+End');
  await written(page, () => page.keyboard.press('Enter'));
  await assertIsIncident(page);

  await cell(page, 'ERROR').tap();
  await page.locator('.cell-menu').tap();
  assert.equal(await written(page, () => item(page, 'Group by').tap()), 'stats count() by severityText');
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 390);
});
