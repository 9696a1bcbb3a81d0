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

function distinct(...fields: Field[]): number {
  return new Set(fields[0]?.values.map((_, row) => jsonOf(fields.map(({ values }) => values[row] ?? null)))).size;
}

function rises({ values }: Field): boolean {
  const numbers = values.filter((value) => value !== null).map(Number);
  return numbers.every((value, row) => value > (numbers[row - 1] ?? -Infinity));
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

  // A number can be a key too. `stats` puts its keys last and `chart` first, and both sort by them.
  const numericKeys = [numbers.at(-1), numbers[0]].flatMap((field) =>
    field && !field.name.match(/^(?!span)\w+\(/) ? [field] : [],
  );
  const x = labels.find(isTime) ?? labels[0] ?? numericKeys.find(rises);
  if (!x) return undefined;
  const apart = distinct(x) === rows.length;
  const by = [...labels, ...(apart ? [] : numericKeys)].find(
    (field) =>
      field !== x && distinct(field) <= Math.min(mostSeries, rows.length - 1) && distinct(x, field) === rows.length,
  );
  const measures = numbers.filter((field) => field !== x && field !== by);
  const scale = isTime(x) ? 'time' : isNumeric(x.type) ? 'number' : 'category';
  const fits = scale !== 'category' || distinct(x) <= mostCategories;
  return (apart || by) && fits && measures.length > 0 ? { x, scale, by, measures } : undefined;
}

export const usualKind = ({ scale }: Shape): ChartKind => (scale === 'time' ? 'line' : 'bar');
