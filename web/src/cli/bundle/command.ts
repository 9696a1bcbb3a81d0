import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { fileSize } from '../../views/words.ts';
import { type Command, parse, UsageError } from '../arguments.ts';
import { pageOf, type Site, scriptJSON, siteWith } from '../site.ts';
import { readSources, sourceOptions, sourceUsage } from '../sources.ts';
import { engineWith } from '../tables.ts';
import { print } from '../terminal.ts';
import { moduleName, type PackedFile } from './packed.ts';

/** unpack.ts as a classic script, from the build. */
declare const UNPACK_SCRIPT: string;

const relativeImport = /\b(from|import)(\s*\(?\s*)(["'`])(\.\.?\/[^"'`\s]+)\3/g;
const loadingTag = /<link\b[^>]*>|<script\b[^>]*\bsrc=[^>]*><\/script>/g;
/** The reference site and the embeds, which the playground never loads. */
const otherPages = /^(docs\/|embed[.-])/;
/** A string holds about 500 million characters, and Base64 takes four for three bytes. */
const largestPayload = 300e6;

/** A module that runs from a Blob has no address to resolve others against, so it gets the one that it would have had. */
function relocated(name: string, code: string, site: Site): string {
  return code
    .replace(relativeImport, (found, keyword, gap, _quote, specifier) => {
      const target = path.posix.join(path.posix.dirname(name), specifier);
      return site.has(target) ? keyword + gap + JSON.stringify(moduleName(target)) : found;
    })
    .replaceAll('import.meta.url', `(new URL(${JSON.stringify(name)},document.baseURI).href)`);
}

/** Packs every file of the site, so that nothing here needs to know what the page loads, or when. */
async function singlePage(site: Site): Promise<string> {
  const files: PackedFile[] = [];
  let size = 0;
  for (const [name, blob] of site) {
    if (otherPages.test(name)) continue;
    const zipped = gzipSync(name.endsWith('.js') ? relocated(name, await blob.text(), site) : await blob.arrayBuffer());
    size += zipped.length;
    if (size > largestPayload) throw new Error(`a bundle holds at most ${fileSize(largestPayload)}, compressed`);
    files.push({ name, type: blob.type, base64: zipped.toString('base64') });
  }

  const page = await pageOf(site);
  const ending = `<template id="packed-tags">${page.match(loadingTag)?.join('')}</template>
<script type="application/json" id="packed-files">${scriptJSON(files)}</script>
<script>${UNPACK_SCRIPT}</script>`;
  return page.replace(loadingTag, '').replace('</body>', (end) => ending + end);
}

export const bundle: Command = {
  summary: 'Write the playground and your tables as one HTML file that needs no network',
  usage: `usage: ppl bundle -o PAGE.html [FILE...]
  -o, --output FILE       the file to write

${sourceUsage}`,

  async run(args) {
    const { values, positionals } = parse(args, { ...sourceOptions, output: { type: 'string', short: 'o' } });
    // This also saves the data file in `ppl bundle -o *.csv`.
    if (!values.output || !/\.html?$/i.test(values.output)) throw new UsageError('-o must name an .html file to write');
    const sources = await readSources(positionals, values);
    // A file that cannot be read must fail here, and not in the classroom.
    if (sources.length > 0) await engineWith(sources);
    const page = await singlePage(await siteWith(sources));
    await writeFile(values.output, page);
    print(`Wrote ${values.output} (${fileSize(Buffer.byteLength(page))})`);
  },
};
