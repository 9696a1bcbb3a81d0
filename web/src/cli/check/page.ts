import { writeFile } from 'node:fs/promises';
import type { EngineError, Result } from '../../client/types.ts';
import { readText } from '../files.ts';
import { describe } from '../report.ts';
import { print } from '../terminal.ts';
import { difference } from './compare.ts';
import { type Block, type Example, examplesIn } from './examples.ts';
import { styles } from './styles.ts';

export type Verdict = 'agree' | 'differ' | 'failed' | 'updated' | 'without a table' | 'ignored';

export interface Checker {
  run(ppl: string): Promise<Result>;
  anyOrder?: boolean;
  /** Whether to rewrite the tables that differ. */
  update?: boolean;
}

interface Finding {
  verdict: Verdict;
  problem?: string;
  /** The table that would agree, and the one that it replaces. */
  mend?: { block: Block; table: string[] };
}

async function judge({ query, ignored, expected }: Example, { run, anyOrder }: Checker): Promise<Finding> {
  if (ignored) return { verdict: 'ignored' };
  let result: Result;
  try {
    result = await run(query);
  } catch (error) {
    if (expected?.style === 'error' && (error as EngineError).status < 500) return { verdict: 'agree' };
    return { verdict: 'failed', problem: describe(error, query) };
  }
  if (!expected) return { verdict: 'without a table' };
  const { block, style } = expected;
  if (style === 'error') return { verdict: 'differ', problem: 'the page shows an error, but the query succeeds' };
  const problem = difference(block.lines, styles[style], result, anyOrder);
  if (!problem) return { verdict: 'agree' };
  return { verdict: 'differ', problem, mend: { block, table: styles[style].write(result, block.lines) } };
}

/** Checks a page's examples, and prints what is wrong. */
export async function checkPage(file: string, checker: Checker): Promise<Verdict[]> {
  // Each line keeps its own ending, so that the rest of the page is written back byte for byte.
  const lines = (await readText(file)).split(/(?<=\n|\r(?!\n))/);
  const endingOf = (line = '') => /\r?\n$|\r$/.exec(line)?.[0] ?? '';
  const verdicts: Verdict[] = [];
  const mends: NonNullable<Finding['mend']>[] = [];

  for (const example of examplesIn(lines.map((line) => line.replace(/[\r\n]+$/, '')))) {
    const { verdict, problem, mend } = await judge(example, checker);
    const mending = checker.update && mend;
    if (mending) mends.push(mend);
    if (problem) print(`${file}:${example.line}: ${mending ? 'updated' : `${problem}\n`}`);
    verdicts.push(mending ? 'updated' : verdict);
  }

  for (const { block, table } of mends.toReversed()) {
    const { start, prefix, lines: old } = block;
    const text = table.map((line) => prefix + line).join(endingOf(lines[start - 1]));
    lines.splice(start, old.length, text + endingOf(lines[start + old.length - 1]));
  }
  if (mends.length > 0) await writeFile(file, lines.join(''));
  return verdicts;
}
