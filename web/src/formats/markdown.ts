import type { Value } from '../client/types.ts';
import { isNumeric, type Rows, textOf } from './values.ts';

// Not every dialect lets a backslash escape these, but all read entities.
const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\n': '&#10;', '\r': '&#13;' };
// An underscore inside a word is no emphasis. The last three would start a link in GitHub's dialect.
const markup = /[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\.|(?<=\S)@/giu;

export function markdownCell(value: Value): string {
  if (value === null) return '';
  return textOf(value)
    .replace(markup, '\\$&')
    .replace(/[&<>\n\r]/g, (character) => entities[character] ?? character);
}

const line = (cells: string[]) => `| ${cells.join(' | ')} |\n`;

export function* markdown({ schema, datarows }: Rows): Iterable<string> {
  yield line(schema.map(({ name }) => markdownCell(name)));
  yield line(schema.map(({ type }) => (isNumeric(type) ? '---:' : '---')));
  for (const row of datarows) yield line(row.map(markdownCell));
}
