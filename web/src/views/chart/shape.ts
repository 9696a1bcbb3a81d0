// Decides whether a result can be drawn, and what goes on which axis.
import type { Column, Result, Value } from '../../client/types.ts';
import { isNumeric, jsonOf } from '../../formats/values.ts';

export type ChartKind = 'line' | 'area' | 'bar';

export interface Field extends Column {
  /** Without those of summary rows. */
  values: Value[];
}

export interface Shape {
  x: Field;
  scale: 'time' | 'number' | 'category';
  /** The field that splits the rows into series. */
  by?: Field;
  measures: Field[];
}

const mostCategories = 100;
const mostSeries = 24;

const isTime = ({ type }: Column) => type === 'timestamp' || type === 'date';
const isCall = (name: string) => /^(?!span\()\w+\(/.test(name);

function distinct(...fields: Field[]): number {
  return new Set(fields[0]?.values.map((_, row) => jsonOf(fields.map(({ values }) => values[row] ?? null)))).size;
}

/** Whether a number looks like a key of `stats` or `chart`, which sort by their keys, and not like an aggregate. */
function isKey({ name, values }: Field): boolean {
  const numbers = values.filter((value) => value !== null).map(Number);
  return numbers.length > 1 && numbers.every((value, row) => value >= (numbers[row - 1] ?? value)) && !isCall(name);
}

/** The shape with a given field along the axis, if that and at most one other tell the rows apart. */
function along(x: Field, labels: Field[], numbers: Field[]): Shape | undefined {
  const rows = x.values.length;
  const apart = distinct(x) === rows;
  const lastNumber = numbers.slice(-1).filter(({ name }) => !apart && !isCall(name));
  const by = [...labels, ...lastNumber].find(
    (field) => field !== x && distinct(field) <= Math.min(mostSeries, rows - 1) && distinct(x, field) === rows,
  );
  const measures = numbers.filter((field) => field !== x && field !== by);
  const scale = isTime(x) ? 'time' : isNumeric(x.type) ? 'number' : 'category';
  if (scale === 'category' && distinct(x) > mostCategories) return undefined;
  if (scale === 'number' && labels.some((label) => label !== by)) return undefined;
  return (apart || by) && measures.length > 0 ? { x, scale, by, measures } : undefined;
}

/** Whether a query asks for a chart. Quoted text and comments do not count. */
export function asksForChart(query: string): boolean {
  const code = query.replace(/(["'`])(?:\\.|(?!\1)[^\\])*\1|\/\/.*|\/\*[\s\S]*?\*\//g, ' ');
  return /\|\s*(time)?chart\s/i.test(code);
}

/** A result can be drawn if it has numbers, and one or two other fields that tell its rows apart. */
export function shapeOf({ schema, datarows, summaryRows }: Result): Shape | undefined {
  const summaries = new Set(summaryRows);
  const rows = datarows.filter((_, index) => !summaries.has(index));
  const fields = schema
    .map((column, index) => ({ ...column, values: rows.map((row) => row[index] ?? null) }))
    .filter(({ values }) => values.some((value) => value !== null));
  const numbers = fields.filter(({ type }) => isNumeric(type));
  const labels = fields.filter(({ type }) => !isNumeric(type));
  if (labels.length > 2) return undefined;

  // `chart` puts its axis first, and `stats` puts its keys last.
  const keys = numbers.filter((field) => (field === fields[0] || field === fields.at(-1)) && isKey(field));
  for (const x of [...labels.filter(isTime), ...keys.reverse(), ...labels]) {
    const shape = along(x, labels, numbers);
    if (shape) return shape;
  }
  return undefined;
}

export const usualKind = ({ scale }: Shape): ChartKind => (scale === 'time' ? 'line' : 'bar');
