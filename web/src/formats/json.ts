import { jsonObject, type Rows } from './values.ts';

function* objects({ schema, datarows }: Rows): Iterable<string> {
  for (const row of datarows) yield jsonObject(schema.map(({ name }, index) => [name, row[index] ?? null]));
}

export function* ndjson(rows: Rows): Iterable<string> {
  for (const object of objects(rows)) yield `${object}\n`;
}

/** An array of objects, one to a line. */
export function* json(rows: Rows): Iterable<string> {
  let separator = '';
  yield '[';
  for (const object of objects(rows)) {
    yield `${separator}\n  ${object}`;
    separator = ',';
  }
  yield separator ? '\n]\n' : ']\n';
}
