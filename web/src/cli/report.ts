// Errors and warnings in words.
import { getSystemErrorMap } from 'node:util';
import type { EngineError, Span, Warning } from '../client/types.ts';
import { messageOf } from '../views/words.ts';
import { widthOf } from './layout.ts';
import { note, visible } from './terminal.ts';

/** How much of a long line is shown on either side of a mistake's start. */
const reach = 80;

function excerpt(ppl: string, [start, end]: Span): string[] {
  const shown = (text: string) => visible(text.replaceAll('\t', ' '));
  const lines = ppl.slice(0, start).split('\n');
  const before = shown(lines.at(-1)?.slice(-reach) ?? '');
  const [rest = ''] = ppl.slice(start, start + reach).split(/\r?\n/);
  const gutter = ppl.includes('\n') ? `  ${lines.length}: ` : '  ';
  const carets = '^'.repeat(Math.max(1, widthOf(shown(rest.slice(0, end - start)))));
  return [gutter + before + shown(rest), ' '.repeat(widthOf(gutter + before)) + carets];
}

/** An error with its hint and, given the query, a caret under its place. */
export function describe(error: unknown, ppl?: string): string {
  const { span, hint, errno, path } = error as Partial<EngineError & NodeJS.ErrnoException>;
  const system = errno && path && getSystemErrorMap().get(errno);
  if (system) return `${path}: ${system[1]}`;
  return [messageOf(error), ...(span && ppl ? excerpt(ppl, span) : []), ...(hint ? [`  ${hint}`] : [])].join('\n');
}

/** Does something with a query, and tells of its warnings or its failure. */
export async function reported<T extends { warnings: Warning[] }>(ppl: string, work: Promise<T>): Promise<T> {
  const outcome = await work.catch((error) => {
    throw new Error(describe(error, ppl));
  });
  for (const { message } of outcome.warnings) note(`warning: ${visible(message)}`);
  return outcome;
}
