// Drives the page as a user does, by roles and names.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { dist } from './browser.mjs';

export const editor = (page) => page.getByRole('textbox', { name: 'Query' });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const address = (query) => `#q=${encodeURIComponent(query)}`;

export async function sample(name) {
  const text = await readFile(path.join(dist, 'samples', `${name}.ndjson`), 'utf8');
  return text.trim().split('\n').map(JSON.parse);
}

/** Waits until the page has nothing more to do: its query has run, and its plan is drawn. */
export async function settled(page) {
  await page
    .locator('[data-busy=false] ~ .result [role=status]:not([data-phase=running], [data-phase=blank])')
    .waitFor();
}

export async function run(page, query) {
  // Chromium seldom draws a background tab, and each click waits for frames.
  await page.bringToFront();
  // `fill` selects behind the editor's back, and a redraw may undo that before the text arrives.
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(query);
  await button(page, 'Run').click();
  await settled(page);
}

/** The text of the rows that are rendered, the header first. */
export function shownRows(page) {
  return page
    .getByRole('grid')
    .getByRole('row')
    .evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll('.cell')].map((cell) => cell.textContent)));
}

/** Drops files, given as text or bytes by name, on the editor. */
export async function drop(page, files) {
  await page.bringToFront();
  const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]);
  const dataTransfer = await page.evaluateHandle((encoded) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of encoded) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  for (const type of ['dragenter', 'dragover', 'drop']) await editor(page).dispatchEvent(type, { dataTransfer });
}

export async function confirmTable(page, label = 'Add table') {
  await button(page, label).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await settled(page);
}

export async function download(page, format) {
  await button(page, 'Download').click();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: format, exact: true }).click(),
  ]);
  return readFile(await file.path(), 'utf8');
}

/** Resolves once all that the page has begun to save is stored, as a later transaction waits for earlier ones. */
export function saved(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('ppl-playground').onsuccess = ({ target: { result: database } }) => {
          const store = database.transaction([...database.objectStoreNames]).objectStore('tables');
          store.getAllKeys().onsuccess = ({ target }) => resolve(target.result);
          database.close();
        };
      }),
  );
}

/** What axe finds wrong with the page as it stands, in each theme. */
export async function violations(page) {
  await page.evaluate(await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const found = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const results = await page.evaluate(async () => (await axe.run({ resultTypes: ['violations'] })).violations);
    found.push(...results.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].html}`));
  }
  return found;
}
