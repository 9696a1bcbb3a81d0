// What docs/commands says of each command. The build extracts it, and it is fetched when first needed.
import type { Term } from '../../client/types.ts';

export interface ManualEntry extends Pick<Term, 'doc' | 'forms' | 'example'> {
  /** Each option's meaning, by its lower-case name. */
  options: Record<string, string>;
}

export type Manual = Record<string, ManualEntry>;

const pages: Record<string, string> = { source: 'search', show: 'showdatasources' };

let fetched: Promise<Manual> | undefined;

async function fetchManual(): Promise<Manual> {
  try {
    return await (await fetch(new URL('commands.json', import.meta.url))).json();
  } catch {
    // The engine's one line of syntax will do until the next try.
    fetched = undefined;
    return {};
  }
}

/** Adds the manual's words to a command, or to an option of the given command. */
export async function documented(term: Term, command = ''): Promise<Term> {
  if (term.kind !== 'command' && term.kind !== 'option') return term;
  fetched ??= fetchManual();
  const manual = await fetched;
  if (term.kind === 'option') return { ...term, doc: manual[command]?.options[term.name] };
  return { ...term, ...manual[pages[term.name] ?? term.name] };
}
