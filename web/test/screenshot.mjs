// Takes the README's picture of the page. Run by `./build.sh screenshot`.
import { launch, serve } from './browser.mjs';
import { settled } from './page.mjs';

// The query's time differs at each run.
const style = '.status span:nth-of-type(2) { visibility: hidden }';

const [browser, site] = await Promise.all([launch(), serve()]);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  await page.goto(site.url);
  await settled(page);
  await page.screenshot({ path: process.argv[2], style });
} finally {
  site.close();
  await browser.close();
}
