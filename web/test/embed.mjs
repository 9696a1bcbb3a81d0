// Pages that embed examples. They are on one origin and web/dist is on another, as with a CDN.
import { after, before } from 'node:test';
import { serve, useBrowser } from './browser.mjs';

/**
 * Returns `visit(t, files, { headers })`, which serves files, given as contents by name, and opens their index.html.
 * `CDN/` in a file or header stands for the address of web/dist. The page's `requested` lists what it asked of that.
 */
export function useHostPages() {
  const open = useBrowser();
  let cdn;
  before(async () => {
    cdn = await serve({ intercept: (_, response) => void response.setHeader('Access-Control-Allow-Origin', '*') });
  });
  after(() => cdn?.close());

  return async (t, files, { headers = {}, ...context } = {}) => {
    const placed = (text) => text.replaceAll('CDN/', cdn.url);
    const types = { css: 'text/css', html: 'text/html; charset=utf-8', js: 'text/javascript' };
    const host = await serve({
      intercept(name, response) {
        for (const [header, value] of Object.entries(headers)) response.setHeader(header, placed(value));
        const file = files[name] ?? files[`${name}index.html`];
        response.writeHead(file ? 200 : 404, { 'Content-Type': types[name.split('.').at(-1)] ?? types.html });
        return response.end(typeof file === 'string' ? placed(file) : file);
      },
    });
    t.after(host.close);
    cdn.requests.length = 0;
    return Object.assign(await open(t, host.url, context), { requested: cdn.requests });
  };
}

export const hostPage = (body, attributes = '') => `<!doctype html>
<html lang="en"><title>Host</title>
<script type="module" src="CDN/embed.js" ${attributes}></script>
<main><h1>Examples</h1>${body}</main>`;

export const embeds = (page) => page.locator('ppl-playground');

/** Waits until an example shows its answer, and has nothing left to stop. */
export const answered = (embed) => embed.locator('.card:not(:has(.stop)) [data-phase=answered]').waitFor();

export async function start(embed) {
  await embed.getByRole('button', { name: 'Run' }).click();
  await answered(embed);
}

/** Runs a query through the element's own interface, and gives its rows or its error's message. */
export function outcome(embed, query) {
  return embed.evaluate(async (element, query) => {
    let detail;
    for (const type of ['ppl-result', 'ppl-error']) {
      document.addEventListener(type, (event) => {
        if (event.target === element) detail = event.detail;
      });
    }
    if (query) element.query = query;
    await element.run();
    return detail.result?.datarows ?? detail.error.message;
  }, query);
}
