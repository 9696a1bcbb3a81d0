import type { Value } from '../../client/types.ts';
import { textOf } from '../../formats/values.ts';
import type { Field, Shape } from './shape.ts';

export interface Point {
  /** A category, a number, or milliseconds since 1970. */
  x: string | number;
  /** Null where the series has no value. */
  y: number | null;
  series: string;
  /** The point as the table has it. */
  tip: string;
}

export interface Drawing {
  scale: Shape['scale'];
  xName: string;
  yName: string;
  /** Whether the series add up to something, as counts do and averages do not. */
  stacks: boolean;
  series: string[];
  /** Each series has a point at every x. */
  points: Point[];
}

const palette = 12;
const notAdditive = /(^|[^a-z])(avg|average|mean|median|min|max|percentile|p(erc)?\d+|std|var|dc|distinct|rate|ratio)/i;

export const colourOf = (series: number) => `var(--ppl-series-${(series % palette) + 1})`;

function placeOf(value: Value, scale: Shape['scale']): string | number {
  if (scale === 'category') return textOf(value);
  if (value === null) return Number.NaN;
  if (scale === 'number') return Number(value);
  const [day, time = '00:00:00'] = String(value).split(' ');
  return Date.parse(`${day}T${time}Z`);
}

/** Whether measures can share an axis without one of them lying flat along it. */
export function areComparable(measures: Field[]): boolean {
  const peaks = measures.map(({ values }) =>
    values.reduce<number>((peak, y) => Math.max(peak, Math.abs(Number(y))), 0),
  );
  return Math.max(...peaks) <= 50 * Math.min(...peaks.filter(Boolean));
}

export function drawingOf({ x, by, scale }: Shape, measures: Field[]): Drawing {
  const given = measures.flatMap(({ name, values }) =>
    values.map((value, row): Point => {
      const series = by ? textOf(by.values[row] ?? null) : name;
      const at = x.values[row] ?? null;
      const y = value !== null && Number.isFinite(Number(value)) ? Number(value) : null;
      return { x: placeOf(at, scale), y, series, tip: `${textOf(at)}\n${series}: ${textOf(value)}` };
    }),
  );
  const series = [...new Set(given.map((point) => point.series))];
  const places = [...new Set(given.map((point) => point.x))].filter((place) => !Number.isNaN(place));
  if (scale !== 'category') places.sort((a, b) => Number(a) - Number(b));

  const known = new Map(given.map((point) => [JSON.stringify([point.x, point.series]), point]));
  const yName = measures.map(({ name }) => name).join(', ');
  const stacks = by !== undefined && !notAdditive.test(yName);
  // Where no rows fall, a count or sum is zero, but an average is unknown.
  const points = series.flatMap((series) =>
    places.map(
      (x) => known.get(JSON.stringify([x, series])) ?? { x, series, y: stacks ? 0 : null, tip: `${series}: no row` },
    ),
  );
  return { scale, xName: x.name, yName, stacks, series, points };
}
