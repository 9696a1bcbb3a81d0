// Text in columns of a fixed-width font.

const wide = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60\uffe0-\uffe6]/gu;
const widthless = /[\p{Mn}\p{Me}\p{Cf}]/gu;

export function widthOf(text: string): number {
  if (!/\P{ASCII}/u.test(text)) return text.length;
  return [...text.replace(widthless, '').replace(wide, '..')].length;
}

// Or one long value would pad every other row to its length.
const widestColumn = 1000;

function columnWidths(rows: string[][]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) {
      widths[index] = Math.min(widestColumn, Math.max(widths[index] ?? 0, widthOf(cell)));
    }
  }
  return widths;
}

function line(row: string[], widths: number[]): string {
  const padded = row.map((cell, index) => cell + ' '.repeat(Math.max(0, (widths[index] ?? 0) - widthOf(cell))));
  return `| ${padded.join(' | ')} |`;
}

/** Rows as lines, with their cells lined up between bars. */
export function aligned(rows: string[][]): string[] {
  const widths = columnWidths(rows);
  return rows.map((row) => line(row, widths));
}

/** A table as OpenSearch's own command line draws it. */
export function boxed(header: string[], rows: string[][]): string[] {
  const widths = columnWidths([header, ...rows]);
  const rule = widths.map((width) => '-'.repeat(width + 2)).join('+');
  return [`+${rule}+`, line(header, widths), `|${rule}|`, ...rows.map((row) => line(row, widths)), `+${rule}+`];
}
