import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { useBrowser } from '../browser.mjs';
import { address, button, editor, run, settled } from '../page.mjs';

const open = useBrowser();
const groups = JSON.parse(await readFile(new URL('../../../samples/course/examples.json', import.meta.url), 'utf8'));
const projector = { viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' };

async function atStage(page, number) {
  await page.getByRole('heading', { name: `Stage ${number}` }).waitFor();
  await settled(page);
}

/** What an audience sees of the stage's table: only cells that nothing cuts off or covers count. */
function seen() {
  const table = document.querySelector('.lineage table:last-of-type, .grid');
  const inView = (cell) => {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    const corners = [document.elementFromPoint(left + 2, top + 2), document.elementFromPoint(right - 2, bottom - 2)];
    return corners.every((corner) => cell.contains(corner));
  };
  const [header, ...rows] = table.querySelectorAll('tr, .row');
  const shown = rows.filter((row) => inView(row.querySelector('.cell')));
  const isCut = (cell) => cell.scrollWidth > cell.clientWidth;
  return {
    rows: shown.length,
    summary: shown.some((row) => row.matches('.summary, [data-summary=true]')),
    fields: [...header.querySelectorAll('.cell')].filter(inView).map((cell) => cell.textContent),
    cutTimes: [...document.querySelectorAll('.cell')].filter(
      (cell) => /^\d{4}-\d\d-/.test(cell.textContent) && isCut(cell),
    ).length,
  };
}

test('presenting at 1280x720', async (t) => {
  const page = await open(t, '', projector);
  await settled(page);
  await button(page, 'Present').click();

  await t.test('each stage of each example shows its summary, eight rows, and the fields that it touches', async () => {
    for (const { title, query } of groups.flatMap(({ examples }) => examples)) {
      await page.evaluate((hash) => location.assign(hash), address(query));
      await page.locator('.stage-text', { hasText: query.split('\n')[0].split(' |')[0] }).waitFor();
      const stages = await page.evaluate(async (query) => {
        const { createEngine } = await import('./ppl.js');
        globalThis.witness ??= await createEngine();
        const [, table] = /^source=(\w+)/.exec(query);
        const loaded = (await witness.tables()).some(({ name }) => name === table);
        if (!loaded) await witness.load(table, await (await fetch(`samples/${table}.ndjson`)).blob());
        return witness.trace(query);
      }, query);
      for (const [index, { rows, command, added = [], changed = [], dropped = [], read = [] }] of stages.entries()) {
        await atStage(page, index + 1);
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: `${process.env.SCREENSHOTS}/${title} ${index + 1}.png` });
        const view = await page.evaluate(seen);
        const place = `${title}, stage ${index + 1}: ${JSON.stringify(view)}`;
        const isKept = (name) => !dropped.some((gone) => name === gone || name.startsWith(`${gone}.`));
        const touched = [...added, ...changed, ...read.map(({ name }) => name).filter(isKept)];
        assert.ok(view.rows >= Math.min(rows, 8 + view.summary), place);
        assert.equal(view.summary, command.endsWith('totals'), place);
        assert.deepEqual(
          touched.filter((name) => !view.fields.includes(name)),
          [],
          place,
        );
        assert.equal(view.cutTimes, 0, place);
        await page.keyboard.press('PageDown');
      }
    }
  });

  await t.test('the plan is one key away, and a chart has height', async () => {
    const plan = page.getByRole('tree');
    assert.equal(await plan.isVisible(), false);
    await page.keyboard.press('p');
    await plan.waitFor();
    await page.keyboard.press('p');
    await run(page, 'source=logs\n| where severityNumber > 9\n| timechart span=1h count() by severityText');
    await page.locator('[aria-label=line]').waitFor();
    assert.ok((await page.locator('[aria-label=line]').boundingBox()).height > 200);
  });

  await t.test('a lesson opens beside the rows', async () => {
    await button(page, 'Lessons').click();
    await page.locator('.lessons').waitFor();
    const [lesson, result] = await Promise.all(['.lessons', '.result'].map((pane) => page.locator(pane).boundingBox()));
    assert.ok(lesson.height > 600 && result.width > 600 && lesson.x + lesson.width <= result.x);
    await button(page, 'Lessons').click();
  });

  await t.test('presenting starts at the first stage', async () => {
    await button(page, 'Present').click();
    await button(page, 'Present').click();
    await atStage(page, 1);
    await button(page, 'Present').click();
  });

  await t.test('the editor is as tall as its text', async () => {
    await run(page, 'source=logs');
    assert.ok((await editor(page).boundingBox()).height < 50);
  });

  await t.test('a plan opens within its pane’s width, and can be fitted whole', async () => {
    await run(
      page,
      'source=employees | join left=a right=b on a.level = b.level employees | join left=c right=d on c.name = d.firstname accounts | head 3',
    );
    const overflow = () =>
      page
        .getByRole('tree')
        .evaluate((tree) => [tree.scrollWidth - tree.clientWidth, tree.scrollHeight - tree.clientHeight]);
    assert.equal((await overflow())[0], 0);
    await button(page, 'Fit').click();
    assert.deepEqual(await overflow(), [0, 0]);
    await button(page, '100%').click();
    assert.ok((await overflow())[0] > 0);
  });
});
