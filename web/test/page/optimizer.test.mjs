import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { useBrowser } from '../browser.mjs';
import { address, button, run, sample, settled, shownRows, violations } from '../page.mjs';

const open = useBrowser();

async function save(page, kind) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, `Save the plan as ${kind}`).click()]);
  return readFile(await file.path(), 'utf8');
}

test('watching the optimizer', async (t) => {
  const page = await open(t, address('source=logs | where severityNumber > 0 | reverse | head 5'));
  const optimizer = page.getByRole('region', { name: 'Optimizer' });
  const marked = () =>
    page
      .locator('[role=treeitem][data-mark]')
      .evaluateAll((nodes) => nodes.map((node) => `${node.querySelector('strong').textContent} ${node.dataset.mark}`));
  const rowsRead = (name) => optimizer.getByRole('row', { name }).getByRole('cell').first().innerText();
  await settled(page);
  await page.getByRole('tab', { name: 'Optimized' }).click();

  await t.test('rules are replayed by keyboard, each with its reason and its changes', async () => {
    await button(page, 'Replay').press('Enter');
    await page.getByRole('treeitem', { name: /^Window/ }).waitFor();
    await page.keyboard.press('Enter');
    await optimizer.getByText(/^RecognizeReverse\. Sorting by .* Removed: Project, Sort, Window\./).waitFor();
    assert.deepEqual(await marked(), ['Reverse new']);
    await optimizer.getByRole('slider').press('ArrowRight');
    assert.deepEqual(await marked(), ['Filter moved', 'Reverse moved']);
    await optimizer.getByRole('slider').press('ArrowRight');
    assert.deepEqual(await marked(), ['Scan changed']);
    assert.deepEqual(await violations(page), []);
    await optimizer.getByRole('slider').press('End');
    await button(page, 'Done').click();
  });

  await t.test('switching a rule off changes the rows read, and not the answer', async () => {
    const rows = await shownRows(page);
    assert.equal(await rowsRead('Every rule on'), '256');
    await optimizer.getByText('batches of 256 rows').waitFor();
    await optimizer.getByLabel('ScanBackward').press('Space');
    assert.equal(await rowsRead('As switched'), (await sample('logs')).length.toLocaleString('en-US'));
    await page.getByRole('treeitem', { name: /^Reverse .*rows.*reverse file order/ }).waitFor();
    assert.deepEqual(await shownRows(page), rows);
    assert.deepEqual(await violations(page), []);
    await page.keyboard.press('Space');
    await optimizer.getByRole('row', { name: 'As switched' }).waitFor({ state: 'detached' });
  });

  await t.test('another query ends the replay', async () => {
    await button(page, 'Replay').click();
    await button(page, 'Next').waitFor();
    await run(page, 'source=employees | sort salary | reverse');
    await button(page, 'Replay').waitFor();
  });

  await t.test('a plan is saved as text, and as a picture in which text stays text', async () => {
    await page.getByRole('tab', { name: 'Physical' }).click();
    await run(page, "source=employees | where name != '<b>&' | head 2");
    assert.match(
      await save(page, 'text'),
      /^Limit 2 \{2 rows; .*\n {2}TableScan employees .*200 read; .*file order\}\n$/,
    );
    const words = await page.evaluate(
      (svg) =>
        [...new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('text')].map(
          (text) => text.textContent,
        ),
      await save(page, 'SVG'),
    );
    assert.match(words.join(' '), /^Limit 2 2 rows.* TableScan employees .*<b>&/);
  });
});
