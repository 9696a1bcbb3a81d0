// Values as OpenSearch's manual prints them, and whether a printed cell stands for a value.
import type { Value } from '../../client/types.ts';
import { visible } from '../terminal.ts';

/** Sums of fractions vary by this much with the order of addition. */
const tolerance = 1e-9;

function pythonString(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  return quote + visible(text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`)) + quote;
}

/** An array has bare elements, while an object and all within it are Python's literals. */
export function manualText(value: Value, inObject = false): string {
  if (value === null) return inObject ? 'None' : 'null';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string') return inObject ? pythonString(value) : value;
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return `[${value.map((item) => manualText(item, inObject)).join(inObject ? ', ' : ',')}]`;
  const members = Object.entries(value).map(([key, member]) => `${pythonString(key)}: ${manualText(member, true)}`);
  return `{${members.join(', ')}}`;
}

/** Takes what it expects off the front of a text, and gives the rest; or nothing, if that is not there. */
type Reader = (text: string) => string | undefined;

function word(...spellings: string[]): Reader {
  return (text) => {
    const found = spellings.map((spelling) => spelling.trim()).find((spelling) => text.startsWith(spelling));
    return found === undefined ? undefined : text.slice(found.length).trimStart();
  };
}

function sequence(readers: Reader[]): Reader {
  return (text) => readers.reduce<string | undefined>((rest, read) => (rest === undefined ? rest : read(rest)), text);
}

function number(value: number | bigint): Reader {
  return (text) => {
    const [digits] = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?/i.exec(text) ?? [];
    if (!digits) return undefined;
    const exact = typeof value === 'bigint' || (Number.isInteger(value) && /^-?\d+$/.test(digits));
    const same = exact ? digits === String(BigInt(value)) : Math.abs(+digits - value) <= tolerance * Math.abs(value);
    return same ? word(digits)(text) : undefined;
  };
}

// A cluster lists an object's members in no set order.
function members(object: Record<string, Value>): Reader {
  return (text) => {
    const unread = Object.entries(object).map(([key, value]) => sequence([reader(key), word(':'), reader(value)]));
    let rest = text;
    while (unread.length > 0) {
      const index = unread.findIndex((read) => read(rest) !== undefined);
      if (index < 0) return undefined;
      rest = unread.splice(index, 1)[0]?.(rest)?.replace(/^,\s*/, '') ?? '';
    }
    return rest;
  };
}

/** Accepts JSON's spelling and the manual's. */
function reader(value: Value): Reader {
  if (value === null) return word('null', 'None');
  if (typeof value === 'boolean') return word(String(value), manualText(value));
  if (typeof value === 'string') return word(JSON.stringify(value), pythonString(value), value, visible(value));
  if (typeof value !== 'object') return number(value);
  if (!Array.isArray(value)) return sequence([word('{'), members(value), word('}')]);
  const items = value.flatMap((item) => [word(','), reader(item)]).slice(1);
  return sequence([word('['), ...items, word(']')]);
}

export function spells(cell: string, value: Value): boolean {
  const text = cell.trim();
  if (typeof value !== 'string') return reader(value)(text) === '';
  return [value, visible(value), visible(value, '\n')].some((spelling) => spelling.trim() === text);
}
