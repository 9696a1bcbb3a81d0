// From what a caller gives `load` to what the engine reads.
import { toJSON } from './arguments.ts';
import type { Source } from './catalog.ts';
import { defaultFileField, sizeOf, splitFiles } from './data-files.ts';
import { type DecodeOptions, decode, needsDecoding } from './decoding.ts';
import { concatenate, type FileBytes, inMemory } from './file-bytes.ts';
import type { Format, LoadOptions } from './types.ts';

type ReadOptions = Omit<LoadOptions, 'signal' | 'onProgress'>;
type Decoded = Awaited<ReturnType<typeof decode>>;

/** Content decides these, so naming one changes nothing. */
const engineFormat = (format: LoadOptions['format']): Format | undefined =>
  format === 'parquet' || format === 'xlsx' ? undefined : format;

/** A preview loads one file again and again, each time with other options. */
const lastDecoded = new WeakMap<FileBytes, { key: string; decoded: Decoded }>();

async function decodeOnce(data: FileBytes, options: ReadOptions, context: DecodeOptions): Promise<Decoded | undefined> {
  const key = JSON.stringify([options.fileName, options.files, options.sheet]);
  const last = lastDecoded.get(data);
  if (last?.key === key) return last.decoded;
  const files = splitFiles(data, options);
  // The engine words the error for sizes that do not add up.
  if (sizeOf(files) !== data.size || !(await needsDecoding(files))) return undefined;
  const decoded = await decode(files, { ...context, sheet: options.sheet });
  lastDecoded.set(data, { key, decoded });
  return decoded;
}

export async function prepare(
  name: string,
  data: FileBytes,
  given: ReadOptions,
  context: DecodeOptions,
): Promise<Source> {
  const options = { ...given, format: engineFormat(given.format), sheet: undefined };
  const decoded = await decodeOnce(data, given, context);
  const [first, second] = decoded?.files ?? [];
  if (!decoded || !first) return { name, bytes: data, params: toJSON({ name, size: data.size, options }) };

  const joined = inMemory(second ? concatenate(decoded.files.map(({ bytes }) => bytes)) : first.bytes);
  const listed = decoded.files.map(({ name, bytes, format }) => ({ name, size: bytes.length, format }));
  if (second || given.files) options.files = listed;
  else Object.assign(options, { fileName: first.name, format: first.format ?? options.format });
  if (second && !given.files) options.fileField ??= defaultFileField;
  const { warnings, sheets } = decoded;
  return {
    name,
    bytes: joined,
    params: toJSON({ name, size: joined.size, options }),
    amend: (table) => ({
      ...table,
      ...(sheets && { sheets }),
      format: first.origin ?? table.format,
      warnings: [...warnings, ...table.warnings],
    }),
  };
}
