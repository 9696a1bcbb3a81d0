// What surrounds a page's article: the masthead, the navigation and the list of its headings.
import { escaped, linkFrom } from './html.ts';
import type { Article } from './markdown.ts';
import type { Page, Section } from './pages.ts';

const fewestHeadings = 3;

function navigation(page: Page, { name, index, pages }: Section): string {
  const item = (to: Page) => {
    const current = to === page ? ' aria-current="page"' : '';
    return `<li><a href="${linkFrom(page, to.address)}"${current}>${to === index ? 'Overview' : escaped(to.title)}</a>`;
  };
  const all = [index, ...pages];
  const open = all.includes(page) ? ' open' : '';
  return `<details class="${name.toLowerCase()}"${open}><summary>${name}</summary><ul>${all.map(item).join('')}</ul></details>`;
}

function outline({ headings }: Article): string {
  const items = headings
    .filter(({ depth }) => depth === 2)
    .map(({ id, text }) => `<li><a href="#${id}">${escaped(text)}</a>`);
  if (items.length < fewestHeadings) return '';
  return `<nav class="outline" aria-label="On this page"><b>On this page</b><ul>${items.join('')}</ul></nav>`;
}

export function layout(page: Page, article: Article, sections: Section[]): string {
  const to = (address: string) => linkFrom(page, address);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(page.title)} · PPL reference</title>
<link rel="icon" href="${to('../logo.svg')}">
<link rel="stylesheet" href="${to('site.css')}">
<script type="module" src="${to('../embed.js')}"></script>
<script type="module" src="${to('search.js')}"></script>
</head>
<body>
<header>
<a class="skip" href="#article">Skip to the text</a>
<a class="name" href="${to('index.html')}"><img src="${to('../logo.svg')}" alt="" width="26" height="26"><b>PPL</b> reference</a>
<a href="${to('../index.html')}">Playground</a>
<button type="button" popovertarget="contents">Contents</button>
</header>
<nav id="contents" aria-label="Contents" popover>
${sections.map((section) => navigation(page, section)).join('\n')}
</nav>
<main id="article">
${article.html}</main>
${outline(article)}
</body>
</html>
`;
}
