// A page's Markdown as HTML, in which each PPL example is a <ppl-playground>.
import path from 'node:path/posix';
import { Marked, Renderer, type Token, type Tokens } from 'marked';
import { coloured } from '../src/views/editor/language.ts';
import { escaped, linkFrom } from './html.ts';
import { addressOf, type Page } from './pages.ts';

/** The time at which the examples' tables were checked. */
const pinnedClock = '2025-03-15 12:30:45';

export interface Article {
  html: string;
  /** Those below the title. */
  headings: { id: string; text: string; depth: number }[];
}

function highlighted(query: string): string {
  return coloured(query)
    .map(({ text, classes }) => (classes ? `<span class="${classes}">${escaped(text)}</span>` : escaped(text)))
    .join('');
}

const raw = (text: string): Tokens.HTML => ({ type: 'html', raw: text, text, pre: false, block: true });

/** Wraps each example, with the table of its result, in an element. `ppl ignore` only spares it the check. */
function withEmbeds(tokens: Token[]): Token[] {
  const blocks = tokens.filter(({ type }) => type !== 'space');
  const isExample = (token?: Token) => token?.type === 'code' && /^ppl\b/.test(token.lang ?? '');
  return blocks.flatMap((token, index) => {
    if (token.type === 'table' && isExample(blocks[index - 1])) return [];
    if (!isExample(token)) return [token];
    const result = blocks.slice(index + 1, index + 2).filter(({ type }) => type === 'table');
    return [raw(`<ppl-playground now="${pinnedClock}">`), token, ...result, raw('</ppl-playground>\n')];
  });
}

/** Makes the anchors that GitHub makes, so that a link works there and here. */
function slugger(): (text: string) => string {
  const uses = new Map<string, number>();
  return (text) => {
    const slug =
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-') || 'operator';
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  };
}

export function render(page: Page): Article {
  const headings: Article['headings'] = [];
  const slug = slugger();
  const fileAt = (link: string) => path.join(path.dirname(page.file), link);
  const marked = new Marked({
    hooks: { processAllTokens: withEmbeds },
    renderer: {
      heading({ tokens, depth, text: written }) {
        const text = written.replaceAll('`', '');
        const id = slug(text);
        const html = this.parser.parseInline(tokens);
        if (depth === 1) return `<h1 id="${id}">${html}</h1>\n`;
        headings.push({ id, text, depth });
        return `<h${depth} id="${id}"><a href="#${id}">${html}</a></h${depth}>\n`;
      },
      code({ text, lang = '' }) {
        const [language = ''] = lang.split(' ');
        const html = language === 'ppl' ? highlighted(text) : escaped(text);
        return `<pre class="language-${escaped(language)}"><code>${html}</code></pre>\n`;
      },
      table(token) {
        return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>\n`;
      },
      image({ href, text }) {
        const address = URL.canParse(href) ? undefined : addressOf(fileAt(href));
        return address ? `<img src="${linkFrom(page, address)}" alt="${escaped(text)}">` : false;
      },
      link({ href, tokens }) {
        if (href.startsWith('#') || URL.canParse(href)) return false;
        const [target = '', anchor] = href.split('#');
        const file = fileAt(target);
        const address = addressOf(file);
        const label = this.parser.parseInline(tokens);
        // The site holds no source code, so such a link names its file.
        if (!address) return `${label} (<code>${escaped(file)}</code>)`;
        return `<a href="${linkFrom(page, address)}${anchor ? `#${escaped(anchor)}` : ''}">${label}</a>`;
      },
    },
  });
  return { html: marked.parse(page.markdown, { async: false }), headings };
}
