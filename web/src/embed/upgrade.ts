// Makes a site's own code blocks live. A framework may own them, so they are neither moved nor changed:
// each gets an element beside it, and a style hides the block once that element has started.
import { asksToEdit, edit, PlaygroundElement, tag } from './element.ts';
import { queryIn, settingNames } from './markup.ts';

const mark = 'data-upgrade';
// What Jekyll, MkDocs and Docusaurus wrap a `<pre>` in.
const frames = 'div.highlighter-rouge, figure.highlight, div.highlight, div.codehilite, .theme-code-block';

const embedOf = new WeakMap<Element, PlaygroundElement>();
const sources: DOMStringMap[] = [];

/** The whole of a code block, given any part of it. Inline code has none. */
function blockOf(part: Element): Element | undefined {
  let block = part.closest('pre') ?? (part.querySelector('pre') ? part : undefined);
  for (let frame = block?.closest(frames); frame; frame = frame.parentElement?.closest(frames)) block = frame;
  return block?.closest(tag) ? undefined : block;
}

function createEmbed(block: Element, settings: DOMStringMap): PlaygroundElement {
  const embed = new PlaygroundElement();
  embed.setAttribute(mark, '');
  for (const name of [...settingNames, 'theme', 'autorun']) {
    if (settings[name] !== undefined) embed.setAttribute(name, settings[name]);
  }
  block.addEventListener('click', (event) => asksToEdit(event as MouseEvent) && embed[edit]());
  embedOf.set(block, embed);
  return embed;
}

/** Brings the elements into line with the blocks, which client-side navigation adds, removes and fills anew. */
function reconcile(): void {
  const strays = new Set(document.querySelectorAll(`${tag}[${mark}]`));
  for (const settings of sources) {
    const blocks = new Set([...document.querySelectorAll(settings.selector ?? '')].map(blockOf));
    for (const block of blocks) {
      if (!block) continue;
      const embed = embedOf.get(block) ?? createEmbed(block, settings);
      const query = queryIn(block);
      if (embed.textContent !== query) embed.textContent = query;
      if (block.nextElementSibling !== embed) block.after(embed);
      strays.delete(embed);
    }
  }
  for (const stray of strays) stray.remove();
}

function watchPage(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:has(+ ${tag}[${mark}]:state(live)) { display: none !important }`);
  document.adoptedStyleSheets.push(sheet);

  let due = false;
  new MutationObserver(() => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      reconcile();
    });
  }).observe(document, { childList: true, characterData: true, subtree: true });
}

/** `settings` are the script's data attributes: `selector`, and the attributes to give each element. */
export function upgradeBlocks(settings: DOMStringMap): void {
  if (sources.push(settings) === 1) watchPage();
  reconcile();
}
