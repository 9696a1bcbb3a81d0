// Several files travel as one Blob, with the `files` option to say where each ends.
import { invalidArgument } from './errors.ts';
import type { FileBytes } from './file-bytes.ts';
import type { Format, LoadOptions } from './types.ts';

/** The engine's own limit, which holds for a table's files together. */
export const largestFile = 2 ** 30;

/** The field that names each row's file, where several are merged. */
export const defaultFileField = 'file';

export interface DataFile<Data = Blob> {
  name: string;
  data: Data;
  format?: Format;
}

export const sizeOf = (files: DataFile<FileBytes>[]) => files.reduce((size, { data }) => size + data.size, 0);

export function joinFiles(files: DataFile[]): { data: Blob; options: Pick<LoadOptions, 'files' | 'fileField'> } {
  const list = files.map(({ name, data, format }) => ({ name, size: data.size, format }));
  return { data: new Blob(files.map(({ data }) => data)), options: { files: list, fileField: defaultFileField } };
}

/** Undoes `joinFiles`. Without the `files` option, the data is one file. */
export function splitFiles(data: FileBytes, { files, fileName }: LoadOptions): DataFile<FileBytes>[] {
  if (!files) return [{ name: String(fileName ?? ''), data }];
  const isListed = Array.isArray(files) && files.every((file) => typeof file?.name === 'string' && file.size >= 0);
  if (!isListed) throw invalidArgument('files must be a list of { name, size }');
  let end = 0;
  return files.map(({ name, size, format }) => {
    end += size;
    return { name, format, data: data.slice(end - size, end) };
  });
}
