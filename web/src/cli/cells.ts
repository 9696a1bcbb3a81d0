import type { Column, Value } from '../client/types.ts';
import { type Rows, textOf } from '../formats/values.ts';

/** A value as text. A whole number in a column of fractions keeps its point, as OpenSearch prints it. */
export function cellText(value: Value, column?: Column): string {
  const text = textOf(value);
  const fractional = column?.type === 'double' || column?.type === 'float';
  return fractional && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

export function spelled({ schema, datarows }: Rows, spell: (value: Value, column?: Column) => string): string[][] {
  return datarows.map((row) => row.map((value, index) => spell(value, schema[index])));
}

export const namesOf = ({ schema }: Rows) => schema.map(({ name }) => name);
