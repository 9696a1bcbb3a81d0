import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from './browser.mjs';
import { run, sample, settled, violations } from './page.mjs';

const open = useBrowser();
const tab = (page, name) => page.getByRole('tab', { name, exact: true });
const picture = (page, name) => page.getByRole('img', { name, exact: true });

async function marks(page, name, selector) {
  const found = picture(page, name).locator(selector);
  await found.first().waitFor({ state: 'attached' });
  return found;
}

test('charts', async (t) => {
  const page = await open(t, 'blank.html');
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.goto(new URL('.', page.url()).href);
  await settled(page);

  await t.test('timechart opens as one, and only then is the library fetched', async () => {
    const fetched = () => requested.some((url) => /\/draw-\w+\.js$/.test(url));
    assert.equal(await tab(page, 'Chart').count(), 0);
    assert.equal(fetched(), false);
    await run(page, 'source=logs | timechart span=1h count() by severityText');
    const subject = 'chart of count() by @timestamp and severityText';
    const severities = new Set((await sample('logs')).map(({ severityText }) => severityText));
    assert.equal(await (await marks(page, `Line ${subject}`, '[aria-label=line] path')).count(), severities.size);
    assert.equal(fetched(), true);
    const legend = await page.getByRole('list', { name: 'Series' }).getByRole('listitem').allTextContents();
    assert.deepEqual(new Set(legend), severities);
    assert.deepEqual(await violations(page), []);

    await tab(page, 'Line').press('ArrowRight');
    assert.equal(await (await marks(page, `Area ${subject}`, '[aria-label=area] path')).count(), severities.size);
    await page.keyboard.press('ArrowRight');
    await marks(page, `Bar ${subject}`, '[aria-label=rect] rect');
    await tab(page, 'Chart').press('ArrowLeft');
    await page.getByRole('grid').waitFor();
  });

  await t.test('categories become bars in proportion, without the summary row', async () => {
    const people = new Map();
    for (const { department } of await sample('employees')) people.set(department, (people.get(department) ?? 0) + 1);
    const counts = [...people.values()].sort((a, b) => b - a);
    await run(
      page,
      "source=employees | stats count() as n, sum(salary) as pay by department | sort - n | addcoltotals labelfield='department'",
    );
    await tab(page, 'Chart').click();
    const bars = await marks(page, 'Bar chart of n by department', '[aria-label=bar] rect');
    const widths = await bars.evaluateAll((all) => all.map((bar) => bar.width.baseVal.value));
    assert.deepEqual(
      widths.map((width) => Math.round((counts[0] * width) / widths[0])),
      counts,
    );

    await bars.first().hover();
    await page.locator('[aria-label=tip]').getByText(`n: ${counts[0]}`).waitFor();
    await page.getByLabel('Field to draw').selectOption('pay');
    await picture(page, 'Bar chart of pay by department').waitFor();
    assert.deepEqual(await violations(page), []);
  });

  await t.test('the axis and the series are found in what each command gives', async () => {
    const subjects = {
      'source=accounts | stats count() as n by age': 'n by age',
      'source=accounts | chart count() over age by gender': 'count() by age and gender',
      'source=employees | chart avg(salary) over department by level': 'avg(salary) by department and level',
      'source=employees | stats min(salary) as low, max(salary) as high by level | sort low': 'low, high by level',
      'source=logs | stats count() by span(@timestamp, 6h) as t, severityNumber': 'count() by t and severityNumber',
      'source=accounts | stats count() as n, sum(age) as years': undefined,
      'source=accounts | fields city, state': undefined,
      'source=accounts': undefined,
    };
    for (const [query, subject] of Object.entries(subjects)) {
      await run(page, query);
      if (subject) await marks(page, `Bar chart of ${subject}`, 'rect');
      else assert.equal(await tab(page, 'Chart').count(), 0, query);
    }
  });
});
