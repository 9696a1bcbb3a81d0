import path from 'node:path/posix';
import type { Page } from './pages.ts';

export const escaped = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Links are relative, so that the site works under any path. */
export const linkFrom = (page: Page, address: string) =>
  escaped(path.relative(path.dirname(`/docs/${page.address}`), `/docs/${address}`));
