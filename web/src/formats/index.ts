// Results as text. Nothing here touches the DOM, so that Node can use it too.
import { csv, tsv } from './delimited.ts';
import { json, ndjson } from './json.ts';
import { markdown } from './markdown.ts';
import type { Rows } from './values.ts';

export interface OutputFormat {
  label: string;
  extension: string;
  mediaType: string;
  /** Yields the text in pieces, as the whole may be longer than a string can be. */
  write(rows: Rows): Iterable<string>;
}

export const formats = {
  csv: { label: 'CSV', extension: 'csv', mediaType: 'text/csv', write: csv },
  tsv: { label: 'TSV', extension: 'tsv', mediaType: 'text/tab-separated-values', write: tsv },
  json: { label: 'JSON', extension: 'json', mediaType: 'application/json', write: json },
  ndjson: { label: 'NDJSON', extension: 'ndjson', mediaType: 'application/x-ndjson', write: ndjson },
  markdown: { label: 'Markdown', extension: 'md', mediaType: 'text/markdown', write: markdown },
} satisfies Record<string, OutputFormat>;
