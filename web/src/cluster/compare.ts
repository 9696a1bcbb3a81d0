import type { Value } from '../client/types.ts';
import { jsonObject, jsonOf, type Rows } from '../formats/values.ts';
import { counted } from '../views/words.ts';

/** Text that equal values share, whatever the order of an object's members or of the additions behind a sum. */
function keyOf(value: Value): string {
  if (typeof value === 'number' && !Number.isInteger(value)) return String(Number(value.toPrecision(9)));
  if (value === null || typeof value !== 'object') return jsonOf(value);
  if (Array.isArray(value)) return `[${value.map(keyOf)}]`;
  const names = Object.keys(value).sort();
  return jsonObject(names.map((name) => [name, keyOf(value[name] ?? null)]));
}

/** How a cluster's answer stands to ours, in words. */
export function comparison(ours: Rows, theirs: Rows): string {
  const positions = ours.schema.map(({ name }) => theirs.schema.findIndex((column) => column.name === name));
  if (positions.includes(-1) || positions.length !== theirs.schema.length) return 'other fields than here';
  if (ours.datarows.length !== theirs.datarows.length) return `against ${counted(ours.datarows.length, 'row')} here`;

  const here = ours.datarows.map(keyOf);
  const there = theirs.datarows.map((row) => keyOf(positions.map((position) => row[position] ?? null)));
  const first = here.findIndex((row, index) => row !== there[index]);
  if (first < 0) return 'the same rows as here';
  return keyOf(here.sort()) === keyOf(there.sort()) ? 'the same rows, in another order' : `row ${first + 1} differs`;
}
