// Runs inside a bundle. It answers the page's imports, fetches and elements from the packed files, then starts the page.
import { moduleName, type PackedFile } from './packed.ts';

const payload = document.getElementById('packed-files');
const packed: PackedFile[] = JSON.parse(payload?.textContent ?? '[]');
payload?.remove();

const addressOf = (url: string | URL) => new URL(url, document.baseURI).href.replace(/[?#].*/, '');
const files = new Map(packed.map((file) => [addressOf(file.name), file]));
const blobURLs = new Map<string, string>();
const realFetch = fetch;

async function responseFor({ type, base64 }: PackedFile): Promise<Response> {
  const { body } = await realFetch(`data:;base64,${base64}`);
  return new Response(body?.pipeThrough(new DecompressionStream('gzip')), { headers: { 'Content-Type': type } });
}

globalThis.fetch = (input, init) => {
  const file = files.get(addressOf(input instanceof Request ? input.url : input));
  return file ? responseFor(file) : realFetch(input, init);
};

function redirect(root: ParentNode): void {
  for (const element of root.querySelectorAll('img[src], script[src], link[href]')) {
    const attribute = element.hasAttribute('src') ? 'src' : 'href';
    const url = blobURLs.get(addressOf(element.getAttribute(attribute) ?? ''));
    if (url) element.setAttribute(attribute, url);
  }
}

async function start(): Promise<void> {
  const imports: Record<string, string> = {};
  // Imports and elements need their URLs at once. The large files, data and WebAssembly, wait to be fetched.
  const neededAtOnce = packed.filter(({ type }) => /^(text\/(javascript|css)|image\/)/.test(type));
  const unpack = async (file: PackedFile) => {
    const url = URL.createObjectURL(await (await responseFor(file)).blob());
    blobURLs.set(addressOf(file.name), url);
    imports[moduleName(file.name)] = url;
  };
  await Promise.all(neededAtOnce.map(unpack));

  const importMap = { type: 'importmap', textContent: JSON.stringify({ imports }) };
  document.head.append(Object.assign(document.createElement('script'), importMap));
  const observer = new MutationObserver(() => redirect(document));
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ['src', 'href'] });

  const tags = (document.getElementById('packed-tags') as HTMLTemplateElement).content;
  redirect(tags);
  document.head.append(document.importNode(tags, true));
}

start();
