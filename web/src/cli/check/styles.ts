// The two styles of result table: how each is read, and written.
import type { Column, Value } from '../../client/types.ts';
import { markdownCell } from '../../formats/markdown.ts';
import type { Rows } from '../../formats/values.ts';
import { cellText, namesOf, spelled } from '../cells.ts';
import { aligned, boxed, widthOf } from '../layout.ts';
import { visible } from '../terminal.ts';
import { manualText, spells } from './spelling.ts';

export interface Style {
  /** The cells of each line that has any, from the header on. */
  read(lines: string[]): string[][];
  /** The values that belong in those cells. */
  arrange(rows: Rows): Value[][];
  shows(cell: string, value: Value): boolean;
  /** `old` is the table that is being replaced. */
  write(rows: Rows, old: string[]): string[];
}

/** Cuts a line at the bars that stand under the border's corners, as a cell may hold bars too. */
function boxCells(line: string, border: string): string[] {
  const [, ...pieces] = line.replace(/\|$/, '').split('|');
  if (pieces.length === border.split('+').length - 2) return pieces;
  const cells: string[] = [];
  let column = 0;
  for (const piece of pieces) {
    cells.push(border[column] === '+' || cells.length === 0 ? piece : `${cells.pop()}|${piece}`);
    column += widthOf(piece) + 1;
  }
  return cells;
}

/** Text of several lines makes its row as many lines high. */
function unfolded(row: Value[]): Value[][] {
  const columns = row.map((value) => (typeof value === 'string' ? value.split(/\r?\n/) : [value]));
  const height = columns.reduce((most, lines) => Math.max(most, lines.length), 1);
  return Array.from({ length: height }, (_, at) =>
    columns.map((lines) => (at < lines.length ? (lines[at] ?? null) : '')),
  );
}

export const rowCount = /fetched\srows\s\/\stotal\srows\s=\s(\d+)\/(\d+)/;

const box: Style = {
  read(lines) {
    const trimmed = lines.map((line) => line.trim());
    const border = trimmed.find((line) => line.startsWith('+')) ?? '';
    return trimmed.filter((line) => /^\|(?!-[-+]*[|+]$)/.test(line)).map((line) => boxCells(line, border));
  },
  arrange: (rows) => [namesOf(rows), ...rows.datarows.flatMap(unfolded)],
  shows: spells,
  write(rows, old) {
    const spell = (value: Value, column?: Column) =>
      visible(typeof value === 'number' ? cellText(value, column) : manualText(value));
    const header = namesOf(rows).map((name) => visible(name));
    const table = boxed(header, spelled({ ...rows, datarows: rows.datarows.flatMap(unfolded) }, spell));
    const { length } = rows.datarows;
    return old[0]?.startsWith('+') ? table : [`fetched rows / total rows = ${length}/${length}`, ...table];
  },
};

const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };

function unescaped(cell: string): string {
  return cell.replace(/\\([!-/:-@[-`{-~])|&(\w+);|&#(\d{1,5});|<br ?\/?>/g, (found, mark, name, code) => {
    if (name) return Object.hasOwn(entities, name) ? (entities[name] ?? found) : found;
    return mark ?? (code ? String.fromCodePoint(Number(code)) : '\n');
  });
}

function markdownCells(line: string): string[] {
  const row = line.trim().replace(/^\|/, '');
  return row.match(/(?:\\.|[^|\\]|\\$)*\||(?:\\.|[^|])+$/g)?.map((cell) => cell.replace(/\|$/, '')) ?? [];
}

const markdown: Style = {
  read: (lines) => lines.toSpliced(1, 1).map(markdownCells),
  arrange: (rows) => [namesOf(rows), ...rows.datarows],
  shows(cell, value) {
    const [, code] = /^\s*`([^`]+)`\s*$/.exec(cell) ?? [];
    if (value === null && !cell.trim()) return true;
    return spells(unescaped(cell), value) || (code !== undefined && spells(code.replaceAll('\\|', '|'), value));
  },
  write(rows, [, oldRule = '']) {
    const spell = (value: Value, column?: Column) => markdownCell(visible(cellText(value, column), '\n'));
    const alignments = markdownCells(oldRule).map((cell) => cell.trim().replace(/-+/, '---'));
    const rule = rows.schema.map((_, index) => alignments[index] ?? '---');
    return aligned([namesOf(rows).map((name) => spell(name)), rule, ...spelled(rows, spell)]);
  },
};

export const styles = { box, markdown };
