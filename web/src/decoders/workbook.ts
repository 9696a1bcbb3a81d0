// A sheet has no column types, and may have titles above its header or none at all. So it becomes CSV, whose reader
// knows what to do about those, with every value in full.

import { type CellValue, readXlsx, streamXlsxRows } from 'hucre/xlsx';
import { concatenate } from '../client/file-bytes.ts';
import { requireRoomFor, requireRoomForCells } from './budget.ts';
import { Refusal } from './refusal.ts';

/** Excel counts a time of day, or a duration, from this day. */
const dayZero = Date.UTC(1899, 11, 31);
const dayMs = 86_400_000;
/** It overrules an encoding that was given for other files. */
const byteOrderMark = Uint8Array.of(0xef, 0xbb, 0xbf);

function momentText(moment: Date): string {
  const [date = '', time = ''] = moment
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T');
  if (moment.getTime() >= dayZero && moment.getTime() < dayZero + dayMs) return time;
  return time === '00:00:00' ? date : `${date} ${time}`;
}

/** Only numbers go without quotes. */
function cellText(value: CellValue): string {
  if (value === null || value === '' || typeof value === 'number') return String(value ?? '');
  const text = value instanceof Date ? momentText(value) : String(value);
  return `"${text.replaceAll('"', '""')}"`;
}

/** A row's cells from its first that has a value to its last. */
interface Row {
  index: number;
  start: number;
  end: number;
  text: string;
}

/** Each line has the number of its row, so that messages name the row that Excel shows. Empty margins are left out. */
async function readSheet(workbook: Uint8Array, sheet: string) {
  const rows: Row[] = [];
  let [left, right, size] = [Infinity, 0, 0];
  for await (const { index, values } of streamXlsxRows(workbook, { sheet })) {
    const cells = values.map(cellText);
    const [start, end] = [cells.findIndex(Boolean), cells.findLastIndex(Boolean) + 1];
    if (start < 0) continue;
    const text = cells.slice(start, end).join();
    rows.push({ index, start, end, text });
    [left, right, size] = [Math.min(left, start), Math.max(right, end), size + text.length];
    requireRoomFor(size);
    requireRoomForCells(index + 1, 1);
    requireRoomForCells(rows.length, right - left);
  }
  const encoder = new TextEncoder();
  const lines = rows.map(({ index, start, end, text }, at) => {
    const blankLines = Math.max(0, index - (rows[at - 1]?.index ?? -1) - 1);
    return encoder.encode(`${'\n'.repeat(blankLines)}${','.repeat(start - left)}${text}${','.repeat(right - end)}\n`);
  });
  return { sheet, csv: concatenate([byteOrderMark, ...lines]), columns: Math.max(0, right - left) };
}

/** The visible sheets come first. */
async function sheetNames(workbook: Uint8Array): Promise<string[]> {
  const visible: string[] = [];
  const hidden: string[] = [];
  await readXlsx(workbook, {
    sheets(sheet) {
      (sheet.hidden || sheet.veryHidden ? hidden : visible).push(sheet.name);
      return false;
    },
  });
  return [...visible, ...hidden];
}

/** Reads the sheet that is `wanted`, or else the first that is more than a cover or a column of notes. */
export async function readWorkbook(workbook: Uint8Array, wanted?: string) {
  const sheets = await sheetNames(workbook);
  if (wanted && !sheets.includes(wanted)) {
    const hint = `its sheets are ${sheets.map((name) => `"${name}"`).join(', ')}`;
    throw new Refusal({
      reason: 'bad-option',
      option: 'sheet',
      message: `the workbook has no sheet "${wanted}"`,
      hint,
    });
  }
  let best = { sheet: wanted ?? sheets[0], csv: new Uint8Array() as Uint8Array, columns: 0 };
  for (const sheet of wanted ? [wanted] : sheets) {
    const read = await readSheet(workbook, sheet);
    if (read.columns > best.columns) best = read;
    if (best.columns > 1) break;
  }
  return { ...best, sheets };
}
