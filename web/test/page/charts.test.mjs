import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../browser.mjs';
import { run, sample, settled, violations } from '../page.mjs';

const open = useBrowser();
const tab = (page, name) => page.getByRole('tab', { name, exact: true });
const picture = (page, name) => page.getByRole('img', { name, exact: true });

async function marks(page, name, selector) {
  const found = picture(page, name).locator(selector);
  await found.first().waitFor({ state: 'attached' });
  return found;
}

/** The values that the marks of each colour stand at, read back through the chart's own scales. */
function drawnValues(svg) {
  const [x, y, colour] = ['x', 'y', 'color'].map((name) => svg.scale(name));
  const seriesOf = (mark) => colour.domain[colour.range.indexOf(mark.getAttribute('stroke'))];
  const at = (px) => Math.round(x.invert(px) / 60_000) * 60_000;
  const value = (px) => Math.round(100 * y.invert(px)) / 100 + 0;
  const drawn = [];
  for (const path of svg.querySelectorAll('[aria-label=line] path')) {
    for (const [, px, py] of path.getAttribute('d').matchAll(/[ML]([^,]+),([^MLZ]+)/g)) {
      drawn.push([seriesOf(path), at(Number(px)), value(Number(py))]);
    }
  }
  for (const bar of svg.querySelectorAll('[aria-label=rect] rect')) {
    const [left, top, height] = ['x', 'y', 'height'].map((name) => Number(bar.getAttribute(name)));
    const hour = Math.floor(at(left) / 3_600_000) * 3_600_000;
    drawn.push([seriesOf(bar), hour, value(top) - value(top + height), value(top + height)]);
  }
  for (const area of svg.querySelectorAll('[aria-label=area] path[fill]')) {
    const corners = [...area.getAttribute('d').matchAll(/[ML]([^,]+),([^MLZ]+)/g)];
    const series = colour.domain[colour.range.indexOf(area.getAttribute('fill'))];
    for (const [index, [, px, py]] of corners.slice(0, corners.length / 2).entries()) {
      drawn.push([series, at(Number(px)), value(Number(py)) - value(Number(corners.at(-1 - index)[2]))]);
    }
  }
  return drawn;
}

test('charts', async (t) => {
  const page = await open(t, 'blank.html');
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.goto(new URL('.', page.url()).href);
  await settled(page);

  async function show(kind, subject) {
    await tab(page, 'Chart').click();
    await tab(page, kind).click();
    const svg = picture(page, `${kind} chart of ${subject}`).locator('svg');
    await svg
      .locator({ Line: '[aria-label=line]', Area: '[aria-label=area]', Bar: 'rect' }[kind])
      .first()
      .waitFor({ state: 'attached' });
    return svg;
  }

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
      if (subject) await show('Bar', subject);
      else assert.equal(await tab(page, 'Chart').count(), 0, query);
    }
  });

  const logs = (await sample('logs')).filter(({ severityText }) => ['ERROR', 'WARN'].includes(severityText));
  const troubles = "source=logs | where severityText in ('ERROR', 'WARN')";
  const hour = 3_600_000;
  const hourOf = (log) => Math.floor(Date.parse(log['@timestamp']) / hour) * hour;
  const sorted = (points) => points.map((point) => point.slice(0, 3).join()).sort();

  /** A point for each severity in each hour from the first to the last, unless the measure gives none. */
  function expected(measure) {
    const points = [];
    for (let start = hourOf(logs[0]); start <= hourOf(logs.at(-1)); start += hour) {
      for (const series of ['ERROR', 'WARN']) {
        const value = measure(logs.filter((log) => hourOf(log) === start && log.severityText === series));
        if (value !== undefined) points.push([series, start, value]);
      }
    }
    return sorted(points);
  }

  await t.test('an empty bucket is drawn as zero for a count', async () => {
    await run(page, `${troubles} | timechart span=1h count() by severityText`);
    const subject = 'count() by @timestamp and severityText';
    const counts = expected((rows) => rows.length);
    assert.ok(counts.some((point) => point.endsWith(',0')));
    assert.deepEqual(sorted(await (await show('Line', subject)).evaluate(drawnValues)), counts);
    assert.deepEqual(sorted(await (await show('Area', subject)).evaluate(drawnValues)), counts);
    const bars = await (await show('Bar', subject)).evaluate(drawnValues);
    assert.deepEqual(
      sorted(bars),
      expected((rows) => rows.length || undefined),
    );
    assert.ok(bars.some(([, , , base]) => base > 0));
  });

  await t.test('and as a gap for other measures, which never stack, whatever their names', async () => {
    await run(page, `${troubles} | stats max(severityNumber) as total by span(@timestamp, 1h) as t, severityText`);
    const levels = expected((rows) => rows[0]?.severityNumber);
    assert.deepEqual(sorted(await (await show('Line', 'total by t and severityText')).evaluate(drawnValues)), levels);
    const bars = await (await show('Bar', 'total by t and severityText')).evaluate(drawnValues);
    assert.deepEqual(sorted(bars), levels);
    assert.ok(bars.every(([, , , base]) => base === 0));
  });

  await t.test('and as a gap where a filter may have removed it', async () => {
    await run(page, `${troubles} | stats count() as n by span(@timestamp, 1h) as t, severityText | where n > 5`);
    const lines = await (await show('Line', 'n by t and severityText')).evaluate(drawnValues);
    assert.deepEqual(
      sorted(lines),
      expected(({ length }) => (length > 5 ? length : undefined)),
    );
  });

  await t.test('no series takes the colour, the name or the place of another', async () => {
    const series = "case(k = 0, 'null', k > 1, cast(k as string))";
    await run(page, `source=accounts | eval k = account_number % 18, s = ${series} | stats min(1) as one by gender, s`);
    const lines = (await show('Line', 'one by gender and s')).locator('[aria-label=line] path');
    for (const property of ['stroke', 'strokeWidth']) {
      const styles = await lines.evaluateAll((all, name) => all.map((line) => getComputedStyle(line)[name]), property);
      assert.equal(new Set(styles).size, 18, property);
    }
  });

  await t.test('the kind of chart outlives a small edit, but not another query', async () => {
    await run(page, 'source=employees | stats count() by level');
    await show('Area', 'count() by level');
    await run(page, 'source=employees | stats count() by department');
    await picture(page, 'Area chart of count() by department').waitFor();
    await run(page, 'source=accounts | stats avg(age) by state');
    await page.getByRole('grid').waitFor();
  });
});
