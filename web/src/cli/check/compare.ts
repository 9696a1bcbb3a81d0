import type { Value } from '../../client/types.ts';
import { type Rows, textOf } from '../../formats/values.ts';
import { counted } from '../../views/words.ts';
import { aligned } from '../layout.ts';
import { visible } from '../terminal.ts';
import { rowCount, type Style } from './styles.ts';

/** How far ahead the diff looks for a row that both sides have. */
const lookahead = 50;
const longestDiff = 40;

type Same = (cells?: string[], values?: Value[]) => boolean;
type DiffLine = [sign: ' ' | '-' | '+', cells: Value[]];

/** The fewest rows to pass over on each side before the two agree again. */
function nextAgreement(written: string[][], given: Value[][], same: Same): [number, number] {
  for (let distance = 0; distance < lookahead; distance++) {
    for (let dropped = 0; dropped <= distance; dropped++) {
      if (same(written[dropped], given[distance - dropped])) return [dropped, distance - dropped];
    }
  }
  return [written.length, given.length];
}

function diff(written: string[][], given: Value[][], same: Same): DiffLine[] {
  const lines: DiffLine[] = [];
  const [left, right] = [[...written], [...given]];
  while (left.length + right.length > 0) {
    const [dropped, added] = nextAgreement(left, right, same);
    for (const cells of left.splice(0, dropped)) lines.push(['-', cells.map((cell) => cell.trim())]);
    for (const values of right.splice(0, added)) lines.push(['+', values]);
    const shared = left.shift() && right.shift();
    if (shared) lines.push([' ', shared]);
  }
  return lines;
}

/** The header, and the changed rows with their neighbours. */
function printed(lines: DiffLine[]): string[] {
  const changed = (at: number) => (lines[at]?.[0] ?? ' ') !== ' ';
  const telling = lines.filter((_, at) => at === 0 || changed(at - 1) || changed(at) || changed(at + 1));
  const shown = telling.slice(0, longestDiff);
  const rows = aligned(shown.map(([, cells]) => cells.map((cell) => visible(textOf(cell)))));
  const more = telling.length > shown.length ? [`  and ${counted(telling.length - shown.length, 'more line')}`] : [];
  return [...rows.map((row, at) => `${shown[at]?.[0]} ${row}`), ...more];
}

function isReordering(written: string[][], given: Value[][], same: Same): boolean {
  const unmatched = [...given];
  const take = (cells: string[]) => {
    const at = unmatched.findIndex((values) => same(cells, values));
    return at >= 0 && unmatched.splice(at, 1);
  };
  return written.length === given.length && written.every(take);
}

/** Puts the columns in the header's order, if it names just these. */
function inOrderOf(header: string[], given: Value[][], style: Style): Value[][] {
  const [names = []] = given;
  const positions = header.map((cell) => names.findIndex((name) => style.shows(cell, name)));
  if (positions.includes(-1) || new Set(positions).size !== names.length) return given;
  return given.map((row) => positions.map((position) => row[position] ?? null));
}

/** Says how a table on a page differs from a query's rows, if it does. */
export function difference(table: string[], style: Style, rows: Rows, anyOrder = false): string | undefined {
  const written = style.read(table);
  const arranged = style.arrange(rows);
  const given = anyOrder ? inOrderOf(written[0] ?? [], arranged, style) : arranged;
  const same: Same = (cells, values) =>
    cells !== undefined &&
    cells.length === values?.length &&
    cells.every((cell, at) => style.shows(cell, values[at] ?? null));

  const identical = written.length === given.length && written.every((cells, at) => same(cells, given[at]));
  const reordered = !identical && isReordering(written, given, same);
  if (identical || (reordered && anyOrder)) {
    const [claim, ...counts] = rowCount.exec(table.join('\n')) ?? [];
    const { length } = rows.datarows;
    if (counts.every((count) => Number(count) === length)) return undefined;
    return `the query gives ${counted(length, 'row')}, but the page says "${claim?.trim()}"`;
  }
  const cause = reordered ? 'the rows come in another order' : 'the result differs';
  return [`${cause} (- the page, + the query)`, ...printed(diff(written, given, same))].join('\n');
}
