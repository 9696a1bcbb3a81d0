// Extracts from docs/commands what the editor shows of each command.
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Manual, ManualEntry } from './src/views/editor/manual.ts';

/** Markdown as plain text, but for code in backticks. */
function plain(markdown: string): string {
  return markdown
    .replaceAll(/\[([^\]]+)\]\([^)]+\)/g, '$1')
    .replaceAll('\\|', '|')
    .replaceAll('\n', ' ')
    .trim();
}

function entryOf(page: string): ManualEntry {
  const block = (language: string) => new RegExp(`^\`\`\`${language}\\n([^]*?)\\n\`\`\``, 'm').exec(page)?.[1];
  const options: Record<string, string> = {};
  for (const row of /^\| Option .*\n.*\n((?:\|.*\n)+)/m.exec(page)?.[1]?.split('\n') ?? []) {
    const [, names = '', meaning = '', fallback = ''] = row.split(/(?<!\\)\|/).map(plain);
    for (const [, name = ''] of names.matchAll(/`([a-z]\w*)/g)) {
      options[name.toLowerCase()] = fallback ? `${meaning} Default: ${fallback}` : meaning;
    }
  }
  return {
    doc: plain(page.split('\n\n')[1] ?? ''),
    forms: block('syntax')?.split('\n'),
    example: block('ppl'),
    options,
  };
}

export async function readManual(directory: string): Promise<Manual> {
  const manual: Manual = {};
  for (const file of await readdir(directory)) {
    manual[path.basename(file, '.md')] = entryOf(await readFile(path.join(directory, file), 'utf8'));
  }
  return manual;
}
