import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { folder, people, ppl } from './cli.mjs';

const fence = (info, ...lines) => [`\`\`\`${info}`, ...lines, '```', ''].join('\n');
const oldest = fence('ppl', 'source=people | sort - age');

test("tables in either style agree, as OpenSearch's manual and people write them", async (t) => {
  const things =
    '{"id": 9007199254740993, "ok": true, "tags": ["a", "b"], "at": {"x": 1.5, "y": "z"}, "s": "a | b\\nc"}';
  const page = [
    fence('ppl', 'source=things;'),
    'The query returns the following results:\n',
    fence(
      'text',
      'fetched rows / total rows = 1/1',
      '+------------------+------+-------+-----------------------+-------+',
      '| id               | ok   | tags  | at                    | s     |',
      '|------------------+------+-------+-----------------------+-------|',
      "| 9007199254740993 | True | [a,b] | {'y': 'z', 'x': 1.5}  | a | b |",
      '|                  |      |       |                       | c     |',
      '+------------------+------+-------+-----------------------+-------+',
    ),
    fence('ppl', 'source=things | eval none = 1 / 0 | fields ok, tags, none, s'),
    'ok | tags | none | s\n:-: | --- | --- | ---\n`true` | \\["a", "b"\\] | | a \\| b<br>c\n',
    fence('ppl', 'source=people | fields nothing'),
    fence('text', 'Error: Query returned no data'),
    fence('ppl ignore', 'source=elsewhere'),
    `\`\`\`\`markdown\n${fence('ppl', 'not a query')}\`\`\`\`\n`,
    fence('ppl', 'source=accounts | head 1'),
    '## Options\n\n| Option | Meaning |\n| --- | --- |\n',
  ].join('\n');
  const cwd = await folder(t, { 'docs/a/page.md': page, 'people.csv': people, 'things.ndjson': things });
  assert.deepEqual(await ppl(['check', 'docs', '--data', 'people.csv', 'things.ndjson'], { cwd }), {
    stdout: '5 examples in 1 page: 3 agree, 1 without a table, 1 ignored\n',
    stderr: '',
    status: 0,
  });
});

test('each disagreement is told with its file and line', async (t) => {
  const table = (...rows) => ['| name | age |', '|---|---|', ...rows, ''].join('\n');
  const page = [
    oldest + table('| Grace | 45 |', '| Ada | 37 |'),
    oldest + table('| Ada | 36 |', '| Grace | 45 |'),
    fence('ppl', 'source=people | stats count()') +
      fence('text', 'fetched rows / total rows = 2/2', '+---------+', '| count() |', '| 2       |'),
    `${fence('ppl', 'source=people | head 1 | eval n = 9007199254740993 | fields n')}|n|\n|-|\n|9007199254740992|\n`,
    fence('ppl', 'source=people') + fence('text', 'Error: no'),
    fence('ppl', 'source=people | sort agee'),
  ].join('\n');
  const cwd = await folder(t, { 'page.md': page, 'people.csv': people });
  const { stdout, status } = await ppl(['check', '--data', 'people.csv', 'page.md'], { cwd });
  assert.equal(status, 1);
  const reports = stdout.split('\n\n');
  assert.deepEqual(reports[0].split('\n'), [
    'page.md:1: the result differs (- the page, + the query)',
    '  | name  | age |',
    '  | Grace | 45  |',
    '- | Ada   | 37  |',
    '+ | Ada   | 36  |',
  ]);
  assert.match(reports[1], /^page.md:9: the rows come in another order/);
  assert.match(reports[2], /^page.md:17: the query gives 1 row, but the page says/);
  assert.match(reports[3], /\+ \| 9007199254740993/);
  assert.match(reports[4], /the page shows an error, but the query succeeds/);
  assert.match(reports[5], /unknown field "agee"\n.*\n +\^{4}/);
  assert.equal(reports[6], '6 examples in 1 page: 0 agree, 5 differ, 1 failed\n');
});

test('--any-order forgives the order of rows and columns, and nothing else', async (t) => {
  const table = (...rows) => oldest + fence('text', 'Output:', '+-----+-------+', '| age | name  |', ...rows);
  const page = table('| 36 | Ada |', '| 45 | Grace |') + table('| 36 | Ada |', '| 36 | Ada |');
  const cwd = await folder(t, { 'page.md': page, 'people.csv': people });
  const { stdout } = await ppl(['check', 'page.md', '--any-order', '--data', 'people.csv'], { cwd });
  assert.match(stdout, /^page.md:11: the result differs.*: 1 agree, 1 differ\n$/s);
});

test('--update rewrites the tables that differ, in their own style, and not a byte besides', async (t) => {
  const indented = (text) => text.replace(/^(?=.)/gm, '   ');
  const marked = fence('ppl', "source=people | head 1 | eval s = '<b>*|', n = 2.0 | fields s, n");
  const page = (box, markdown) =>
    `\ufeff${oldest}\n|name|age|\n|-|-|\n|Grace|45|\n|Ada|36|\n\n1. Trailing spaces  \n\n${indented(oldest + fence('text', ...box))}\n${marked}\n${markdown}`.replaceAll(
      '\n',
      '\r\n',
    );
  const cwd = await folder(t, { 'page.md': page([], '| a | b |\n|--|--:|'), 'people.csv': people });
  const args = ['check', 'page.md', '--data', 'people.csv'];

  const { stdout, status } = await ppl([...args, '--update'], { cwd });
  assert.match(stdout, /1 agree, 2 updated\n$/);
  assert.equal(status, 0);
  const rule = '+-------+-----+';
  const box = ['fetched rows / total rows = 2/2', rule, '| name  | age |', '|-------+-----|'];
  assert.equal(
    await readFile(path.join(cwd, 'page.md'), 'utf8'),
    page(
      [...box, '| Grace | 45  |', '| Ada   | 36  |', rule],
      '| s             | n    |\n| ---           | ---: |\n| &lt;b&gt;\\*\\| | 2.0  |',
    ),
  );
  assert.match((await ppl(args, { cwd })).stdout, /: 3 agree\n$/);
});

test('whatever --update writes, a check reads back', async (t) => {
  const texts = [
    '',
    ' padded ',
    'a|b',
    '| |',
    '\\',
    'x\ny',
    'x\r\ny\n',
    '&amp;',
    '<br>',
    '`c`',
    '日本|語',
    '\x1b[0m',
    "it's",
    '---',
  ];
  const rows = texts.map((s, n) => JSON.stringify({ s, n: n / 3, list: [s, s], object: { s } }));
  const query = fence('ppl', 'source=odd');
  const page = `${query}\n${fence('text')}\n${query}\n| |\n|-|\n`;
  const cwd = await folder(t, { 'page.md': page, 'odd.ndjson': rows.join('\n') });
  const args = ['check', 'page.md', '--data', 'odd.ndjson'];
  assert.match((await ppl([...args, '--update'], { cwd })).stdout, /2 updated/);
  assert.equal((await ppl(args, { cwd })).stdout, '2 examples in 1 page: 2 agree\n');
});
