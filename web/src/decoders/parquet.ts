// Parquet becomes Arrow, a row group at a time.

import { Column, columnFromArray, field, Table, tableToIPC } from '@uwdata/flechette';
import {
  type Compressors,
  type FileMetaData,
  flatten,
  type ParquetParsers,
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { concatenate } from '../client/file-bytes.ts';
import { type Budget, requireRoomFor, requireRoomForCells } from './budget.ts';
import { gunzip, unzstd } from './compression.ts';
import { type ColumnFacts, conversionOf, withoutLossyAnnotations } from './parquet-types.ts';

/** The engine takes streams that follow one another as one table. */
const streamOf = (table: Table) => tableToIPC(table, { format: 'stream' }) as Uint8Array;

const same = <T>(value: T) => value;

/** Each page is paid for before it is decompressed, or else as it is. */
function budgeted(budget: Budget): Compressors {
  const prepaid = Object.entries(compressors).map(([codec, decompress]) => [
    codec,
    (input: Uint8Array, length: number) => {
      budget.spend(length);
      return decompress(input, length);
    },
  ]);
  return {
    ...Object.fromEntries(prepaid),
    GZIP: (input) => gunzip(input, budget),
    ZSTD: (input) => unzstd(input, budget),
  };
}

/** The paths of the columns whose every page refers to a dictionary. */
function dictionaryPaths({ columns }: RowGroup): Set<string> {
  const paths = new Set<string>();
  for (const { meta_data: chunk } of columns) {
    const fellBack = chunk?.encoding_stats?.some(
      (page) => page.page_type !== 'DICTIONARY_PAGE' && page.encoding === 'PLAIN',
    );
    if (chunk?.encodings.some((name) => name.endsWith('_DICTIONARY')) && !fellBack)
      paths.add(chunk.path_in_schema.join('.'));
  }
  return paths;
}

class ParquetFile {
  readonly #file: ArrayBuffer;
  readonly #metadata: FileMetaData;
  readonly #compressors: Compressors;
  readonly #columns: SchemaTree[];

  constructor(bytes: Uint8Array, budget: Budget) {
    const isWhole = bytes.length === bytes.buffer.byteLength;
    this.#file = (isWhole ? bytes : bytes.slice()).buffer as ArrayBuffer;
    const metadata = parquetMetadata(this.#file, { geoparquet: false });
    this.#columns = parquetSchema(metadata).children;
    this.#metadata = { ...metadata, schema: metadata.schema.map(withoutLossyAnnotations) };
    this.#compressors = budgeted(budget);
  }

  async toArrow(): Promise<Uint8Array> {
    const groups = this.#metadata.row_groups.filter((group) => group.num_rows > 0);
    const rows = groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
    requireRoomForCells(rows, groups[0]?.columns.length ?? 0);
    if (rows === 0) return this.#emptyStream();

    const streams: Uint8Array[] = [];
    let size = 0;
    for (const group of groups) {
      const stream = await this.#readGroup(group);
      size += stream.length;
      requireRoomFor(size);
      streams.push(stream);
    }
    return concatenate(streams);
  }

  #emptyStream(): Uint8Array {
    const fields = this.#columns.map((node) =>
      field(node.element.name, conversionOf(node, { dictionaries: new Set() }).type),
    );
    return streamOf(
      new Table(
        { fields },
        fields.map(({ type }) => new Column([], type)),
      ),
    );
  }

  // A column at a time, as values take several times their size while they are JavaScript's.
  async #readGroup(group: RowGroup): Promise<Uint8Array> {
    const fields = [];
    const columns = [];
    const dictionaries = dictionaryPaths(group);
    for (const node of this.#columns) {
      const facts: ColumnFacts = { dictionaries };
      const values = await this.#readColumn(group, node.element.name, facts);
      const { type, builtAs = type, metadata, convert } = conversionOf(node, facts);
      const converted = convert ? Array.from(values, (value) => (value == null ? null : convert(value))) : values;
      fields.push(field(node.element.name, type, true, metadata));
      columns.push(new Column([...columnFromArray(converted, builtAs).data], type));
    }
    return streamOf(new Table({ fields }, columns));
  }

  async #readColumn(group: RowGroup, name: string, facts: ColumnFacts): Promise<unknown[]> {
    // By default, times would become Dates and lose all but their milliseconds.
    const parsers: Partial<ParquetParsers> = {
      dateFromDays: same,
      timestampFromMilliseconds: same,
      timestampFromMicroseconds: same,
      timestampFromNanoseconds(nanos) {
        facts.beyondNanoseconds ||= BigInt.asIntN(64, nanos) !== nanos;
        return nanos;
      },
    };
    const pages: Parameters<typeof flatten>[0] = [];
    await parquetRead({
      file: this.#file,
      metadata: { ...this.#metadata, num_rows: group.num_rows, row_groups: [group] },
      columns: [name],
      compressors: this.#compressors,
      parsers,
      utf8: false,
      onChunk: ({ columnData }) => pages.push(columnData),
    });
    const values = flatten(pages);
    if (values.length !== Number(group.num_rows)) throw new Error(`${name} has the wrong number of values`);
    return values as unknown[];
  }
}

export function parquetToArrow(bytes: Uint8Array, budget: Budget): Promise<Uint8Array> {
  return new ParquetFile(bytes, budget).toArrow();
}
