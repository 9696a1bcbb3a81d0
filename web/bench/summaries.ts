// Times queries typed into the real page, with its summaries and without.
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import { events } from './data.ts';
import { median } from './median.ts';

/** A query that the page sent to its worker. Times are by `performance.now()`. */
interface Call {
  ppl: string;
  sent: number;
  cancelled?: number;
  replied?: number;
}

declare const calls: Call[];

const warmUp = 2;
/** The pages take turns, so that the machine's slow moments fall on both. */
const turns = 6;

/** Each keeps most rows and the time field, so that its summaries have much to count. */
const queries = {
  'Filter, first 10,000 rows': 'source=events | where quantity > 1',
  'Search in text': "source=events | where like(message, '%completed%')",
  'Sort all rows': 'source=events | sort - price',
};

/** Runs in the page, before its own scripts. */
function recordCalls(): void {
  const byId = new Map<number, Call>();
  const calls: Call[] = [];
  const { postMessage } = Worker.prototype;
  const heard = new WeakSet<Worker>();
  Worker.prototype.postMessage = function (this: Worker, message, transfer) {
    if (!heard.has(this)) {
      heard.add(this);
      this.addEventListener('message', ({ data }) => {
        if (data.type === 'reply') Object.assign(byId.get(data.id) ?? {}, { replied: performance.now() });
      });
    }
    if (message.request?.method === 'query') {
      const call = { ppl: JSON.parse(message.request.params).ppl, sent: performance.now() };
      byId.set(message.id, call);
      calls.push(call);
    }
    if (message.type === 'cancel') Object.assign(byId.get(message.id) ?? {}, { cancelled: performance.now() });
    postMessage.call(this, message, transfer as StructuredSerializeOptions);
  };
  Object.assign(globalThis, { calls });
}

/** Without summaries, the page is the same but cannot fetch their code. */
async function pageWithEvents(browser: Browser, address: string, file: Buffer, summarizes: boolean): Promise<Page> {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(recordCalls);
  if (!summarizes) await page.route('**/parts-*.js', (route) => route.abort());
  await page.goto(new URL('dist/index.html', address).href);
  await page.getByRole('button', { name: 'Add data' }).click();
  await page
    .locator('dialog input[type=file]')
    .first()
    .setInputFiles({ name: 'events.csv', mimeType: 'text/csv', buffer: file });
  await page.getByRole('button', { name: 'Add table' }).click();
  await page.locator('.timeline').waitFor();
  await page.getByRole('button', { name: 'Fields', exact: true }).click();
  if (summarizes) await page.locator('.field-name', { hasText: 'session' }).click();
  return page;
}

/**
 * Runs in the page. Each round types one more letter, while a summary runs if there are any. It gives the time that the
 * query then takes, and the time from the keystroke until the engine has dropped the summaries.
 */
async function typeOn({ query, count, summarizes }: { query: string; count: number; summarizes: boolean }) {
  const until = async (holds: () => unknown) => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve));
  };
  const isRunning = ({ replied }: Call) => !replied;
  const times = [];
  for (let typed = query; times.length < count; ) {
    const summaries = calls.filter(isRunning);
    const keystroke = performance.now();
    document.execCommand('insertText', false, 'x');
    typed += 'x';
    const own = () => calls.find(({ ppl }) => ppl === typed);
    await until(() => own()?.replied);
    if (summaries.some(({ cancelled }) => !cancelled)) throw new Error('typing did not cancel a summary');
    const { sent = 0, replied = 0 } = own() ?? {};
    times.push({
      query: replied - sent,
      cancel: Math.max(0, ...summaries.map((call) => (call.replied ?? replied) - keystroke)),
    });
    if (summarizes) await until(() => calls.some(isRunning));
  }
  return times;
}

async function typedTimes(page: Page, query: string, summarizes: boolean, rounds: number) {
  await page.getByRole('textbox', { name: 'Query' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(query);
  const times = (await page.evaluate(typeOn, { query, count: warmUp + rounds, summarizes })).slice(warmUp);
  // The other page is timed only once this one is at rest.
  await page.locator('.query[data-busy=false]').waitFor();
  return times;
}

export async function timeSummaries(browser: Browser, address: string, rows = 1e6, rounds = 7) {
  // Playwright hands over at most 50 MB at once, so the file is compressed.
  const file = gzipSync(events({ rows, format: 'csv', message: true }));
  const [bare, summarizing] = [
    await pageWithEvents(browser, address, file, false),
    await pageWithEvents(browser, address, file, true),
  ];
  const results = [];
  for (const [name, commands] of Object.entries(queries)) {
    const without = [];
    const beside = [];
    for (let turn = 0; turn < turns; turn++) {
      const query = `${commands} // ${turn} `;
      without.push(...(await typedTimes(bare, query, false, rounds)));
      beside.push(...(await typedTimes(summarizing, query, true, rounds)));
    }
    results.push({
      name,
      without: median(without.map(({ query }) => query)),
      with: median(beside.map(({ query }) => query)),
      cancel: median(beside.map(({ cancel }) => cancel)),
    });
  }
  await Promise.all([bare.close(), summarizing.close()]);
  return results;
}
