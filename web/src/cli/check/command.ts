import { counted, grouped } from '../../views/words.ts';
import { type Command, parse, UsageError } from '../arguments.ts';
import { expand } from '../files.ts';
import { readSources, sourceOptions, sourceUsage } from '../sources.ts';
import { addSamples, engineWith } from '../tables.ts';
import { print } from '../terminal.ts';
import { checkPage, type Verdict } from './page.ts';

const options = {
  ...sourceOptions,
  data: { type: 'string', multiple: true },
  update: { type: 'boolean' },
  'any-order': { type: 'boolean' },
  now: { type: 'string' },
} as const;

const markdownFile = /\.(md|mdx|markdown)$/i;

/** Tells pages from data. `--data` takes what follows it, up to the next option or Markdown file. */
function sorted(tokens: ReturnType<typeof parse<typeof options>>['tokens']) {
  const pages: string[] = [];
  const data: string[] = [];
  let list = pages;
  for (const token of tokens) {
    if (token.kind !== 'positional') list = token.kind === 'option' && token.name === 'data' ? data : pages;
    else if (markdownFile.test(token.value)) list = pages;
    if (token.kind === 'positional' || (token.kind === 'option' && token.name === 'data')) list.push(token.value);
  }
  return { pages, data };
}

function summary(verdicts: Verdict[], pages: number): string {
  const order: Verdict[] = ['agree', 'differ', 'failed', 'updated', 'without a table', 'ignored'];
  const counts = order.flatMap((verdict) => {
    const { length } = verdicts.filter((other) => other === verdict);
    return length > 0 || verdict === 'agree' ? `${grouped(length)} ${verdict}` : [];
  });
  return `${counted(verdicts.length, 'example')} in ${counted(pages, 'page')}: ${counts.join(', ')}`;
}

export const check: Command = {
  summary: 'Check the PPL examples in Markdown pages against their result tables',
  usage: `usage: ppl check PATH... [--data FILE...]
  --data FILE...          the tables that the examples query, beside the samples
  --update                rewrite the result tables that differ
  --any-order             accept rows and columns in any order
  --now TIME              pin the clock, as in '2025-03-15 12:30:45' (UTC)

${sourceUsage}`,

  async run(args) {
    const { values, tokens } = parse(args, options);
    const { pages, data } = sorted(tokens);
    if (pages.length === 0) throw new UsageError('no page or folder given');
    const files = new Set((await Promise.all(pages.map((page) => expand(page, markdownFile, 'Markdown')))).flat());
    const engine = await engineWith(await readSources(data, values));
    await addSamples(engine);
    const run = (ppl: string) => engine.query(ppl, { now: values.now });
    // A bad time is told once, and not for each example.
    if (values.now !== undefined) await run('makeresults');

    const checker = { run, anyOrder: values['any-order'], update: values.update };
    const verdicts: Verdict[] = [];
    for (const file of files) verdicts.push(...(await checkPage(file, checker)));
    print(summary(verdicts, files.size));
    if (verdicts.includes('differ') || verdicts.includes('failed')) process.exitCode = 1;
  },
};
