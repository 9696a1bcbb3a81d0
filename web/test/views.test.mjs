// The views must serve other hosts than the page, and must not make the page heavy.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { dist, useBrowser } from './browser.mjs';

const open = useBrowser();
const views = fileURLToPath(new URL('../src/views/', import.meta.url));

const host = `
  import { h, render } from 'preact';
  import { Chart } from './chart/chart.tsx';
  import { shapeOf } from './chart/shape.ts';
  import { Editor } from './editor/editor.tsx';
  import { Grid } from './grid/grid.tsx';
  import { PlanTree } from './plan/tree.tsx';
  import './views.css';

  window.refused = [];
  addEventListener('securitypolicyviolation', (event) => refused.push(event.violatedDirective));
  const root = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
  root.host.style.setProperty('--ppl-accent', 'rgb(1, 2, 3)');
  root.adoptedStyleSheets = [await new CSSStyleSheet().replace(await (await fetch('host.css')).text())];
  const result = { schema: [{ name: 'n', type: 'int' }], datarows: [[1], [2]], summaryRows: [] };
  const shape = shapeOf({ ...result, schema: [{ name: 'k', type: 'string' }, ...result.schema], datarows: [['a', 1]] });
  render(
    h('div', { class: 'pane', style: { height: '900px' } },
      h(Editor, { query: 'source=t', run: {} }),
      h(Grid, { result }),
      h(Chart, { shape, kind: 'bar' }),
      h(PlanTree, { label: 'Plan', root: { op: 'Scan', detail: 't', children: [] } })),
    root);`;

test('the views work in a shadow root under a strict CSP, themed from outside', async (t) => {
  const { outputFiles, metafile } = await build({
    stdin: { contents: host, resolveDir: views },
    outfile: 'host.js',
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  assert.deepEqual(
    Object.keys(metafile.inputs).filter((file) => /src\/(page|embed)\//.test(file)),
    [],
  );

  const page = await open(t, 'blank.html');
  for (const file of outputFiles) {
    await page.route(`**/${path.basename(file.path)}`, (route) =>
      route.fulfill({ body: file.text, contentType: file.path.endsWith('.js') ? 'text/javascript' : 'text/css' }),
    );
  }
  const headers = { 'Content-Type': 'text/html', 'Content-Security-Policy': "default-src 'self'" };
  const body = '<!doctype html><script type="module" src="host.js"></script>';
  await page.route('**/blank.html', (route) => route.fulfill({ headers, body }));
  await page.reload();

  const colour = await page.getByText('source').evaluate((token) => getComputedStyle(token).color);
  assert.equal(colour, 'rgb(1, 2, 3)');
  await page.getByRole('grid').press('ArrowDown');
  const second = page.getByRole('gridcell', { selected: true });
  assert.equal(await second.textContent(), '2');
  assert.ok((await second.boundingBox()).y > (await page.getByRole('gridcell', { name: '1' }).boundingBox()).y);
  await page.locator('[aria-label=bar] rect').waitFor();
  assert.deepEqual(await page.evaluate(() => refused), []);
});

test("the page's first JavaScript is under 250 KB gzip", async () => {
  const main = await readFile(path.join(dist, 'main.js'), 'utf8');
  const chunks = [...main.matchAll(/(?:from|import)"\.\/([^"]+)"/g)].map(([, name]) => readFile(path.join(dist, name)));
  const bytes = [main, ...(await Promise.all(chunks))].reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert.ok(bytes < 250_000, `${bytes} bytes`);
});
