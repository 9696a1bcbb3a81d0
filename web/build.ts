// Bundles web/src into web/dist. Run by `./build.sh web`, from the repository's root.
// The page becomes main.js and main.css, beside its index.html.

import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { type BuildOptions, build } from 'esbuild';

const dist = 'web/dist';
const shared: BuildOptions = { bundle: true, minify: true, format: 'esm', target: 'es2022', outdir: dist };

await build({ ...shared, entryPoints: { ppl: 'web/src/client/index.ts' } });
if (existsSync('web/src/page/main.tsx')) {
  await build({ ...shared, entryPoints: ['web/src/page/main.tsx'], splitting: true, sourcemap: true });
  await copyFile('web/src/page/index.html', `${dist}/index.html`);
}
