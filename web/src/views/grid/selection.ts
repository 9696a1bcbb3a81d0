import type { Value } from '../../client/types.ts';

export interface Position {
  row: number;
  column: number;
}

/** The rectangle between the cell where selecting began and the active one. */
export interface Selection {
  anchor: Position;
  active: Position;
}

const between = (value: number, a: number, b: number) => Math.min(a, b) <= value && value <= Math.max(a, b);

export function clamp({ row, column }: Position, last: Position): Position {
  return { row: Math.max(0, Math.min(row, last.row)), column: Math.max(0, Math.min(column, last.column)) };
}

export function contains({ anchor, active }: Selection, row: number, column: number): boolean {
  return between(row, anchor.row, active.row) && between(column, anchor.column, active.column);
}

export function selectedCells({ anchor, active }: Selection, rows: Value[][]): Value[][] {
  return rows
    .filter((_, row) => between(row, anchor.row, active.row))
    .map((cells) => cells.filter((_, column) => between(column, anchor.column, active.column)));
}

/** Where a key leads from a cell, if it is one that moves. Ctrl or Command goes to the edge. */
export function destination(event: KeyboardEvent, from: Position, pageRows: number): Position | undefined {
  const far = event.ctrlKey || event.metaKey;
  const step = far ? Infinity : 1;
  const moves: Record<string, [rows: number, columns: number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  };
  const move = moves[event.key];
  return move && { row: from.row + move[0], column: from.column + move[1] };
}
