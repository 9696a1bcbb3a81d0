// The benchmark's tables, the same on every run.
import { concatenate } from '../src/client/file-bytes.ts';

export interface Shape {
  rows: number;
  format: 'csv' | 'ndjson' | 'log';
  message: boolean;
  /** The table holds a web server's requests, which alone can be written as a log. */
  requests?: boolean;
}

type Row = Record<string, string | number | null>;

/** Mulberry32. Gives a whole number below a bound. */
function dice(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return Math.floor((((t ^ (t >>> 14)) >>> 0) / 2 ** 32) * bound);
  };
}

const customerCount = 10_000;
const methods = ['GET', 'GET', 'GET', 'POST', 'PUT', 'DELETE'];
const resources = ['cart', 'orders', 'products', 'search', 'users', 'payments', 'reviews', 'stock'];
const outcomes = [...Array<string>(18).fill('completed'), 'rejected by policy', 'upstream timeout'];
const start = Date.UTC(2025, 2, 1);
const fourDays = 4 * 24 * 3600;

const quoted = (value: unknown) => (String(value).includes(',') ? `"${String(value).replaceAll('"', '""')}"` : value);

/** The combined log format of Apache and nginx. */
function accessLine(row: Row): string {
  const [, day, month, year, clock] = new Date(`${row['@timestamp']}Z`).toUTCString().split(' ');
  const time = `${day}/${month}/${year}:${clock} +0000`;
  const request = `${row.method} ${row.url} ${row.protocol}`;
  const client = `${row.client_ip} - ${row.user ?? '-'}`;
  return `${client} [${time}] "${request}" ${row.status} ${row.bytes} "${row.referrer ?? '-'}" "${row.user_agent}"`;
}

const writers = { csv: (row: Row) => Object.values(row).map(quoted), ndjson: JSON.stringify, log: accessLine };

function file(rows: number, format: Shape['format'], makeRow: (index: number) => Row): Uint8Array {
  const parts: Uint8Array[] = [];
  let text = '';
  for (let index = 0; index < rows; index++) {
    const row = makeRow(index);
    if (format === 'csv' && index === 0) text += `${Object.keys(row)}\n`;
    text += `${writers[format](row)}\n`;
    if (text.length > 1e6 || index === rows - 1) {
      parts.push(new TextEncoder().encode(text));
      text = '';
    }
  }
  return concatenate(parts);
}

function timeAt(share: number): string {
  const time = new Date(start + 1000 * Math.floor(share * fourDays));
  return time.toISOString().slice(0, 19).replace('T', ' ');
}

/** As a log, a row takes about 200 bytes. */
export function requests({ rows, format, message }: Shape): Uint8Array {
  const roll = dice(3);
  const pick = (choices: string[]) => choices[roll(choices.length)] ?? null;
  const request = (id: number): Row => ({
    '@timestamp': timeAt(id / rows),
    client_ip: `10.${roll(4)}.${roll(100)}.${roll(250)}`,
    ident: null,
    user: roll(10) === 0 ? `user${roll(500)}` : null,
    method: pick(methods),
    url: `/api/${pick(resources)}/${roll(1e5)}`,
    protocol: 'HTTP/1.1',
    status: roll(20) === 0 ? 404 : 200,
    bytes: roll(50_000),
    referrer: roll(2) === 0 ? `https://shop.example/${pick(resources)}` : null,
    user_agent: `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${100 + roll(30)}.0.${roll(20)} Safari/537.36`,
  });
  return file(rows, format, (id) => {
    const row = request(id);
    return message ? { ...row, message: accessLine(row) } : row;
  });
}

export function events({ rows, format, message }: Shape): Uint8Array {
  const roll = dice(1);
  const pick = (choices: string[]) => choices[roll(choices.length)];
  return file(rows, format, (id) => {
    const row: Row = {
      id,
      '@timestamp': timeAt(id / rows),
      customer: roll(customerCount),
      quantity: 1 + roll(100),
      priority: roll(2),
      price: roll(20) === 0 ? null : roll(100_000) / 100,
      region: `region-${10 + roll(50)}`,
      session: `s${(roll(100_000) * 40_503 + 0x10000000).toString(16)}`,
    };
    if (message)
      row.message = `${pick(methods)} /api/${pick(resources)}/${roll(1e6)} ${pick(outcomes)} in ${roll(2000)} ms`;
    return row;
  });
}

export function customers(): Uint8Array {
  const roll = dice(2);
  return file(customerCount, 'csv', (index) => ({ customer_id: index, plan: `plan-${roll(20)}` }));
}
