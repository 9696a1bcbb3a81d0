// Finds a Markdown page's `ppl` fences, and the result that follows each.

/** A run of a page's lines, without the indent or quote marks that they share. */
export interface Block {
  kind: 'fence' | 'table' | 'heading' | 'paragraph';
  /** The index of the first of `lines`. A fence's own marks are not among them. */
  start: number;
  lines: string[];
  prefix: string;
  /** The words after a fence's opening mark. */
  info: string[];
}

export interface Example {
  query: string;
  /** The line of the opening fence, counted from 1. */
  line: number;
  ignored: boolean;
  expected?: { style: 'box' | 'markdown' | 'error'; block: Block };
}

const margin = /^[\s>]*/;
const openingFence = /^(`{3,}(?!.*`)|~{3,})(.*)/;
const tableRule = /^(?=.*\|)\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?$/;

function blocksIn(lines: string[]): Block[] {
  const bare = lines.map((line) => line.replace(margin, '').trimEnd());
  const endOf = (start: number, ends: (line: string) => boolean) => {
    let end = start;
    while (end < bare.length && !ends(bare[end] ?? '')) end++;
    return end;
  };
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; at++) {
    const text = bare[at];
    if (!text) continue;
    const prefix = margin.exec(lines[at] ?? '')?.[0].replace('\ufeff', '') ?? '';
    const [, mark, info = ''] = openingFence.exec(text) ?? [];
    const add = (kind: Block['kind'], start: number, end: number) => {
      const unindented = (line: string) => line.slice(Math.min(prefix.length, margin.exec(line)?.[0].length ?? 0));
      const words = info.toLowerCase().match(/[\w-]+/g) ?? [];
      blocks.push({ kind, start, lines: lines.slice(start, end).map(unindented), prefix, info: words });
      return end;
    };

    if (mark) {
      const closes = (line: string) => line.startsWith(mark) && /^(`+|~+)$/.test(line);
      at = add('fence', at + 1, endOf(at + 1, closes));
    } else if (text.includes('|') && tableRule.test(bare[at + 1] ?? '')) {
      const leaves = (line: string) => !line.includes('|');
      at = add('table', at, endOf(at, leaves)) - 1;
    } else if (/^#{1,6}\s|^(-{3,}|={3,})$/.test(text)) {
      add('heading', at, at + 1);
    } else if (!bare[at - 1] || blocks.at(-1)?.kind !== 'paragraph') {
      add('paragraph', at, at + 1);
    }
  }
  return blocks;
}

/** What the blocks after a query, up to the next heading or fence, say that it gives. */
function expectation(blocks: Block[], query: number): Example['expected'] {
  for (let at = query + 1; at < blocks.length; at++) {
    const block = blocks[at];
    // Further off, a Markdown table is likelier to be about something else.
    if (block?.kind === 'table' && at - query <= 2) return { style: 'markdown', block };
    if (block?.kind === 'heading') return;
    if (block?.kind !== 'fence') continue;

    const text = block.lines.join('\n').trim();
    if (block.info[0] === 'ppl' || block.info.includes('ignore')) return;
    if (text === '' || /^\s*(fetched\srows|\+-[-+]*\+\s*$)/m.test(text)) return { style: 'box', block };
    return /^Error:|["']type["']: ?["']\w+Exception/m.test(text) ? { style: 'error', block } : undefined;
  }
}

export function examplesIn(lines: string[]): Example[] {
  const blocks = blocksIn(lines);
  return blocks.flatMap(({ kind, info, lines, start }, index) => {
    if (kind !== 'fence' || info[0] !== 'ppl') return [];
    // OpenSearch's command line ends a statement with a semicolon, and some of its pages show it.
    const query = lines.join('\n').replace(/;\s*$/, '');
    return { query, line: start, ignored: info.includes('ignore'), expected: expectation(blocks, index) };
  });
}
