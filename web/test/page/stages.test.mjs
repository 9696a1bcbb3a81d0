import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../browser.mjs';
import { address, button, download, editor, run, sample, settled, shownRows, violations } from '../page.mjs';

const open = useBrowser();
const stages = (page) => page.getByRole('navigation', { name: 'Stages' }).getByRole('button');
const labels = (locator) => locator.evaluateAll((elements) => elements.map((element) => element.ariaLabel));
const litText = async (page) => (await page.locator('.spotlight').allTextContents()).join('');
const litNodes = (page) => page.locator('[role=treeitem][data-lit=true] strong').allTextContents();
const fates = (page, side) => labels(page.getByRole('table', { name: side }).getByRole('rowheader'));

async function shown(page, number) {
  await page.getByRole('heading', { name: `Stage ${number}` }).waitFor();
  await settled(page);
}

async function choose(page, number) {
  await stages(page)
    .nth(number - 1)
    .click();
  await shown(page, number);
}

test('stepping through a pipeline', async (t) => {
  const accounts = await sample('accounts');
  const adults = accounts.filter(({ age }) => age > 25);
  const query = 'source=accounts | where age > 25 | eval age = age + 1, one = 1 | fields age, one';
  const page = await open(t, address(query));
  await settled(page);

  await t.test('the strip is a click away, and counts rows in and out', async () => {
    assert.equal(await stages(page).count(), 0);
    await button(page, 'Stages').press('Enter');
    await shown(page, 1);
    assert.deepEqual((await stages(page).allTextContents()).slice(0, 2), [
      'source 1,000 rows',
      `where 1,000 → ${adults.length}`,
    ]);
  });

  await t.test('arrow keys choose a stage, whose text and plan nodes light up', async () => {
    await stages(page).first().press('ArrowRight');
    await shown(page, 2);
    assert.equal(await litText(page), 'where age > 25');
    assert.deepEqual(await litNodes(page), ['Filter']);
    assert.equal(await page.getByRole('grid').getAttribute('aria-rowcount'), String(adults.length + 1));
  });

  await t.test('the table at a stage marks its fields, and is what downloads', async () => {
    await page.keyboard.press('ArrowRight');
    await shown(page, 3);
    const change = (name) => page.getByRole('columnheader', { name }).getAttribute('aria-description');
    assert.deepEqual([await change(/\bage$/), await change(/one$/), await change('city')], ['changed', 'added', null]);
    const [names, first] = await shownRows(page);
    assert.equal(first[names.indexOf('age')], String(adults[0].age + 1));
    assert.match(await download(page, 'CSV'), /^account_number,.*,one\r\n/);
    assert.deepEqual(await violations(page), []);
    await choose(page, 4);
    assert.match(await page.getByRole('list', { name: 'Fields' }).last().innerText(), /dropped\s+account_number/);
  });

  await t.test('pointing at a plan node or at the text lights up its stage', async () => {
    const lit = page.locator('.stage[data-lit=true]');
    await page.getByRole('treeitem', { name: /^Filter/ }).hover();
    await lit.getByText('where').waitFor();
    await editor(page).getByText('source').hover();
    await lit.getByText('source').waitFor();
    assert.deepEqual(await litNodes(page), ['Scan']);
  });

  await t.test('lines show rows dropped, crossed and gathered', async () => {
    const kept = accounts.slice(0, 6).flatMap(({ age }, index) => (age > 30 ? [index + 1] : []));
    assert.ok(kept.length > 1 && kept.length < 6);
    await run(page, 'source=accounts | head 6 | where age > 30 | reverse | addcoltotals balance');
    await choose(page, 3);
    assert.deepEqual(
      await fates(page, 'After'),
      kept.map((from, to) => `Row ${to + 1}: from row ${from}`),
    );
    assert.equal(await page.locator('.dead-end').count(), 6 - kept.length);
    assert.deepEqual(await violations(page), []);

    const warnings = page.getByRole('list', { name: 'Warnings' });
    assert.equal(await warnings.count(), 0);
    await choose(page, 4);
    assert.match(await warnings.innerText(), /reverse/);
    assert.equal((await fates(page, 'Before'))[0], `Row 1: to row ${kept.length}`);
    await choose(page, 5);
    assert.equal(await page.locator('.line.gathered').count(), kept.length);
    await page.getByLabel('Follow rows').press('Space');
    await page.getByRole('grid').waitFor();
  });

  await t.test('a stage that fails only when run to its end says so', async () => {
    await run(page, 'source=accounts | eval big = 9223372036854775807 + account_number * 0 + age | head 0');
    await choose(page, 2);
    assert.equal(await stages(page).nth(1).textContent(), 'eval not counted');
    await page
      .getByRole('region', { name: 'Result' })
      .getByText(/overflow/)
      .waitFor();
  });

  await t.test('an empty result names the stage that emptied it', async () => {
    await button(page, 'Stages').click();
    await run(page, "source=accounts | where age > 25 | where employer = 'nobody' | fields age");
    const nulls = adults.filter(({ employer }) => (employer ?? null) === null).length;
    const cause = await page.getByRole('note', { name: 'Why the result is empty' }).innerText();
    assert.match(cause, /^where employer = 'nobody'/);
    assert.match(cause, new RegExp(`false for ${adults.length - nulls} rows and null for ${nulls}\\.`));
    assert.deepEqual(await violations(page), []);
    await button(page, 'Show the rows before it').click();
    await shown(page, 2);
  });

  await t.test('while a query is slow, nothing of the last one passes for its answer', async () => {
    const [worker] = page.workers();
    await run(page, 'source=accounts | wehre age > 1');
    await page.getByRole('alert').waitFor();
    await worker.evaluate(() => {
      const post = self.postMessage.bind(self);
      const held = [];
      self.postMessage = (...message) => held.push(message);
      self.release = () => {
        self.postMessage = post;
        for (const message of held) post(...message);
      };
    });
    await editor(page).press('ControlOrMeta+a');
    await page.keyboard.insertText('source=accounts | where age > 1 | head 3');
    await page.locator('[role=status][data-stale=true]').getByText('Running…').waitFor();
    assert.equal(await page.getByRole('alert').count(), 0);
    assert.equal(
      await page.locator(':is(.strip, .result > .pane-body, .plan > .pane-body)[data-stale=true]').count(),
      3,
    );
    assert.deepEqual(
      [await button(page, 'Download').isEnabled(), await button(page, 'Copy').isEnabled()],
      [false, false],
    );
    await worker.evaluate(() => self.release());
    await settled(page);
    assert.equal(await page.locator('[data-stale=true]').count(), 0);
  });

  await t.test('presenting enlarges the page, and keys step from anywhere but the editor', async () => {
    const height = async () => (await button(page, 'Run').boundingBox()).height;
    const usual = await height();
    await button(page, 'Present').click();
    assert.ok((await height()) > 1.2 * usual);
    for (const [key, number] of [
      ['ArrowRight', 2],
      ['PageDown', 3],
      ['PageUp', 2],
      ['ArrowLeft', 1],
    ]) {
      await page.keyboard.press(key);
      await shown(page, number);
    }
    await editor(page).press('ArrowRight');
    assert.match(await page.locator('[aria-current=step]').innerText(), /^source/);
    assert.deepEqual(await violations(page), []);
    await button(page, 'Present').press('Escape');
    assert.equal(await height(), usual);
  });
});

test('stages, charts and the optimizer fit a phone', async (t) => {
  const query = 'source=employees | stats count() as people by department | sort - people | head 5 | addcoltotals';
  const page = await open(t, address(query), { viewport: { width: 390, height: 844 } });
  const cutOff = () =>
    page
      .locator('.masthead, .pane-head, .stage-head, .lineage, .chart-head, .optimizer')
      .evaluateAll((parts) =>
        parts.filter((part) => part.scrollWidth > Math.min(part.clientWidth, 390)).map((part) => part.className),
      );
  await settled(page);
  await button(page, 'Stages').click();
  await choose(page, 5);
  await page.getByRole('tab', { name: 'Optimized' }).click();
  await page.getByRole('table', { name: 'Cost' }).waitFor();
  assert.deepEqual(await cutOff(), []);
  await page.getByRole('tab', { name: 'Chart' }).click();
  await page.locator('[aria-label=bar]').waitFor();
  assert.deepEqual(await cutOff(), []);
});
