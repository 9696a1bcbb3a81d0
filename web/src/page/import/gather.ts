// From what was dropped or chosen to the data files among it.
import { type DataFile, largestFile, sizeOf } from '../../client/data-files.ts';
import { bytesOf, decode } from '../../client/decoding.ts';
import { fileTooLarge, unreadable } from '../../client/errors.ts';
import { baseName, chooseData, describeSkipped, inReadingOrder, isArchive, isHidden } from '../../client/file-names.ts';
import type { Warning } from '../../client/types.ts';

/** A file on the user's disk. It has a folder in its name only if it was found in one. */
export interface Found {
  name: string;
  data: Blob;
}

export interface Gathered {
  files: DataFile[];
  warnings: Warning[];
  /** The name of the one folder or archive that they all came from. */
  from?: string;
  /** That archive, which takes less room in storage than its files would. */
  archive?: DataFile;
}

export const chosenFiles = (files: Iterable<File>): Found[] =>
  [...files].map((file) => ({ name: file.webkitRelativePath || file.name, data: file }));

async function filesIn(entry: FileSystemEntry): Promise<Found[]> {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) {
    const data = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name, data }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // Each call gives only some of the entries.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found;
    for (const child of entries)
      if (!isHidden(child.name + (child.isFile ? '' : '/'))) found.push(...(await filesIn(child)));
  }
}

/** It must be called during the drop, after which the items are gone. */
export async function droppedFiles({ items }: DataTransfer): Promise<Found[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesIn(entry) : chosenFiles(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

/** A File stops being readable as soon as the file on disk changes, as a log soon does. */
async function copyOf({ name, data }: Found): Promise<DataFile> {
  try {
    return { name, data: await new Response(data.stream()).blob() };
  } catch (cause) {
    const error = unreadable(cause);
    throw Object.assign(error, { message: `${name}: ${error.message}` });
  }
}

/** Files that were picked one by one are all wanted. Of a folder's, only those that look like data are. */
async function wantedAmong(found: Found[]): Promise<Gathered> {
  const folders = new Set(found.map(({ name }) => name.split('/')[0]));
  const [top = ''] = folders;
  const from = folders.size === 1 && found[0]?.name.includes('/') ? top : undefined;
  const picked = found.filter(({ name }) => name === baseName(name));
  const inFolders = [];
  for (const { name, data } of found.filter((file) => !picked.includes(file))) {
    const start = await bytesOf(data.slice(0, 64)).catch(() => Uint8Array.of(0));
    inFolders.push({ name: from ? name.slice(from.length + 1) : name, data, start });
  }
  const { data, skipped } = chooseData(inFolders, ({ start }) => start);
  const message = describeSkipped(skipped.map(({ name }) => name));
  const files = inReadingOrder([...picked, ...data]);
  if (files.length === 0) {
    throw Object.assign(new Error('the folder holds no data files'), skipped.length > 0 && { hint: message });
  }
  return { files, from, warnings: skipped.length > 0 ? [{ code: 'skipped-files', message }] : [] };
}

export async function gather(found: Found[], signal: AbortSignal): Promise<Gathered> {
  const wanted = await wantedAmong(found);
  if (sizeOf(wanted.files) > largestFile) throw fileTooLarge(largestFile);
  const files: DataFile[] = [];
  for (const file of wanted.files) {
    signal.throwIfAborted();
    files.push(await copyOf(file));
  }
  const [archive] = files;
  if (!archive || files.length > 1 || !isArchive(archive.name)) return { ...wanted, files };
  const inside = await decode(files, { archivesOnly: true, signal });
  if (inside.files.length <= 1) return { ...wanted, files };
  const members = inside.files.map(({ bytes, ...file }) => ({ ...file, data: new Blob([bytes as BlobPart]) }));
  return { ...inside, files: members, from: archive.name, archive };
}
