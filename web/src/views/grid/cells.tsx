// biome-ignore-all lint/a11y/useSemanticElements: a table's layout cannot place only the cells in view
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active descendant
import type { VirtualItem } from '@tanstack/virtual-core';
import type { Column, Value } from '../../client/types.ts';
import { isNumeric, jsonOf, textOf } from '../../formats/values.ts';
import { IconButton } from '../icon.tsx';
import { TypeName } from '../type-name.tsx';
import { narrowestColumn } from './layout.ts';

// A megabyte of text in one cell would stall layout. The inspector shows the rest.
const shownCharacters = 500;

export const placed = ({ start, size }: VirtualItem) => ({ left: `${start}px`, width: `${size}px` });

export const cellClass = ({ type }: Column) => (isNumeric(type) ? 'cell numeric' : 'cell');

/** A value on one line. Null and the empty string get marks that no text can look like. */
export function CellValue({ value }: { value: Value }) {
  if (value === null || value === '') {
    return (
      <span class="absent" role="img" aria-label={value === null ? 'null value' : 'empty string'}>
        {JSON.stringify(value)}
      </span>
    );
  }
  return <>{textOf(value).slice(0, shownCharacters).replace(/\r?\n/g, '↵')}</>;
}

export type FieldChange = 'added' | 'changed' | 'dropped';

interface HeaderCellProps {
  change?: FieldChange;
  column: Column;
  item: VirtualItem;
  onResize(width: number): void;
}

export function HeaderCell({ column, change, item, onResize }: HeaderCellProps) {
  function startResize(down: PointerEvent) {
    const grip = down.currentTarget as HTMLElement;
    grip.setPointerCapture(down.pointerId);
    grip.onpointermove = (move) => onResize(Math.max(narrowestColumn, item.size + move.clientX - down.clientX));
    grip.onlostpointercapture = () => {
      grip.onpointermove = null;
    };
  }

  return (
    <div
      class={cellClass(column)}
      role="columnheader"
      aria-colindex={item.index + 1}
      aria-description={change}
      data-change={change}
      title={`${column.name}: ${column.type}`}
      style={placed(item)}
    >
      <span class="name">{column.name}</span>
      <TypeName type={column.type} decorative />
      <span class="grip" onPointerDown={startResize} />
    </div>
  );
}

/** JSON with each member on a line of its own. */
function indented(value: Value, margin = '\n'): string {
  if (value === null || typeof value !== 'object' || Object.keys(value).length === 0) return jsonOf(value);
  const inner = `${margin}  `;
  if (Array.isArray(value)) return `[${value.map((element) => inner + indented(element, inner))}${margin}]`;
  const members = Object.entries(value).map(([key, member]) => `${inner}${jsonOf(key)}: ${indented(member, inner)}`);
  return `{${members}${margin}}`;
}

/** The whole of one cell. */
export function Inspector({ column, value, onClose }: { column: Column; value: Value; onClose(): void }) {
  const text = typeof value === 'string' ? value : indented(value);
  return (
    <section class="inspector" aria-label="Cell value">
      <div class="inspector-head">
        <strong>{column.name}</strong>
        <TypeName type={column.type} />
        <IconButton icon="close" label="Close the cell value" onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must reach it */}
      <pre tabIndex={0}>{value === null || value === '' ? <CellValue value={value} /> : text}</pre>
    </section>
  );
}
