const largestExact = 2n ** 53n;

// The engine prints every double with a point or an exponent, so a bare run of digits is an integer.
const mayHoldBigInteger = /[:,[]-?\d{16,}[,\]}]/;
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const longInteger = /^-?\d{16,}$/;

// Half a surrogate pair, which none of the engine's UTF-8 strings can hold.
const mark = '\ud800';

/** Like JSON.parse, but an integer beyond 2^53 becomes a BigInt. */
export function parseExactly(json: string): unknown {
  if (!mayHoldBigInteger.test(json)) return JSON.parse(json);
  const marked = json.replace(stringOrNumber, (token) => (isBig(token) ? `"${mark}${token}"` : token));
  return JSON.parse(marked, (_, value) => (isMarked(value) ? BigInt(value.slice(1)) : value));
}

function isBig(token: string): boolean {
  return longInteger.test(token) && BigInt(token.replace('-', '')) > largestExact;
}

// A whole surrogate pair that begins with the mark has a larger code point.
function isMarked(value: unknown): value is string {
  return typeof value === 'string' && value.codePointAt(0) === mark.charCodeAt(0);
}
