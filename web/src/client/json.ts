const largestExact = 2n ** 53n;

// The engine prints every double with a point or an exponent, so a bare run of digits is an integer.
const mayHoldBigInteger = /[:,[ ]-?\d{16,}[,\]}\s]/;
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const longInteger = /^-?\d{16,}$/;

// Half a surrogate pair, which none of the engine's UTF-8 strings can hold.
const mark = '\ud800';

/** Like JSON.parse, but an integer beyond 2^53 becomes a BigInt. */
export function parseExactly(json: string): unknown {
  if (!mayHoldBigInteger.test(json)) return JSON.parse(json);
  const marked = json.replace(stringOrNumber, (token) => (isBig(token) ? `"${mark}${token}"` : token));
  return revive(JSON.parse(marked));
}

// Several times faster than giving JSON.parse a reviver.
function revive(value: unknown): unknown {
  if (isMarked(value)) return BigInt(value.slice(1));
  if (Array.isArray(value)) return value.map(revive);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, revive(member)]));
}

function isBig(token: string): boolean {
  return longInteger.test(token) && BigInt(token.replace('-', '')) > largestExact;
}

// A whole surrogate pair that begins with the mark has a larger code point.
function isMarked(value: unknown): value is string {
  return typeof value === 'string' && value.codePointAt(0) === mark.charCodeAt(0);
}
