// Takes the README's picture of the page. Run by `./build.sh screenshot`.
import { launch, serve } from './browser.mjs';
import { settled } from './page.mjs';

const [browser, site] = await Promise.all([launch(), serve()]);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  await page.goto(site.url);
  await settled(page);
  await page.screenshot({ path: process.argv[2], animations: 'disabled' });
} finally {
  site.close();
  await browser.close();
}
