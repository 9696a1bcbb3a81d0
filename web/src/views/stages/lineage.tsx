import { useState } from 'preact/hooks';
import type { Result } from '../../client/types.ts';
import { textOf } from '../../formats/values.ts';
import { CellValue, cellClass } from '../grid/cells.tsx';
import { rowHeight } from '../grid/layout.ts';
import { useSize } from '../size.ts';
import { fieldChanges } from './account.tsx';
import type { Step } from './trace.ts';

/** A row before a stage, and a row after it that came from that one. */
interface Link {
  from: number;
  to: number;
}

const columnWidth = 105;

/** Whether the rows of a step can be joined to those of the step before. */
export const hasLineage = ({ before, result, origins }: Step) =>
  Boolean(before?.result?.size && result && (origins || result.size === 0));

/** The indexes of the columns that best explain a step, in their own order. */
function tellingColumns({ schema }: Result, step: Step, count: number): number[] {
  const written = new Set([step.added, step.changed].flat());
  const label = schema.find(({ type }) => type === 'string')?.name;
  const names = (text: string, name: string) => text.split(/[^\p{L}\p{N}_.@]+/u).includes(name);
  const ranks = schema.map(({ name }) =>
    [written.has(name) || names(step.text, name), name === label, names(step.query, name), true].indexOf(true),
  );
  const ranked = [...ranks.keys()].sort((a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0));
  return ranked.slice(0, count).sort((a, b) => a - b);
}

interface SideProps {
  end: keyof Link;
  result: Result;
  step: Step;
  links: Link[];
  lit: Link[];
  room: number;
  onPoint(row?: number): void;
}

function Side({ end, result, step, links, lit, room, onPoint }: SideProps) {
  const { schema, datarows, summaryRows } = result;
  const columns = tellingColumns(result, step, room).flatMap((at) => (schema[at] ? [{ at, ...schema[at] }] : []));
  const changes = fieldChanges(step);

  function fate(row: number): string {
    const others = links.filter((link) => link[end] === row).map((link) => 1 + (end === 'to' ? link.from : link.to));
    if (others.length === 0) return end === 'to' ? 'new' : 'dropped';
    return `${end === 'to' ? 'from' : 'to'} row ${others.join(', ')}`;
  }

  return (
    <table>
      <caption>
        <strong>{end === 'to' ? 'After' : 'Before'}</strong>{' '}
        {columns.length < schema.length && `${columns.length} of ${schema.length} fields`}
      </caption>
      <thead>
        <tr>
          <th class="gutter">#</th>
          {columns.map((column) => (
            <th key={column.at} class={cellClass(column)} title={column.name} data-change={changes.get(column.name)}>
              {column.name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody onPointerLeave={() => onPoint()}>
        {datarows.map((values, row) => (
          <tr
            key={row}
            data-summary={summaryRows.includes(row)}
            data-dropped={fate(row) === 'dropped'}
            data-lit={lit.some((link) => link[end] === row)}
            onPointerEnter={() => onPoint(row)}
          >
            <th scope="row" class="gutter" aria-label={`Row ${row + 1}: ${fate(row)}`}>
              {summaryRows.includes(row) ? 'Σ' : row + 1}
            </th>
            {columns.map((column) => (
              <td key={column.at} class={cellClass(column)} title={textOf(values[column.at] ?? null)}>
                <CellValue value={values[column.at] ?? null} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The tables before and after a step, with a line from each row to where it went. */
export function Lineage({ step }: { step: Step }) {
  const { ref, width } = useSize<HTMLElement>();
  const [pointed, setPointed] = useState<[end: keyof Link, row?: number]>(['to']);
  const [before, after] = [step.before?.result, step.result];
  if (!before || !after) return null;

  const links = step.origins?.flatMap((origins, to) => origins.map((from) => ({ from, to }))) ?? [];
  const lit = links.filter((link) => link[pointed[0]] === pointed[1]);
  const dropped = [...before.datarows.keys()].filter((row) => !links.some(({ from }) => from === row));
  const gathers = ({ from, to }: Link) => after.summaryRows.includes(to) && !before.summaryRows.includes(from);
  const gap = Math.min(130, Math.round(width / 7));
  const y = (row: number) => (row + 0.5) * rowHeight;
  const shared = { step, links, lit, room: Math.max(2, Math.round(((width - gap) / 2 - 40) / columnWidth)) };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must reach it
    <section ref={ref} class="lineage" aria-label="Where each row came from" tabIndex={0}>
      <div style={{ '--row-height': `${rowHeight}px` }}>
        <Side {...shared} end="from" result={before} onPoint={(row) => setPointed(['from', row])} />
        <svg key={step.index} width={gap} height={Math.max(before.size, after.size) * rowHeight} aria-hidden="true">
          {links.map((link) => (
            <path
              key={`${link.from} ${link.to}`}
              class={gathers(link) ? 'line gathered' : 'line'}
              data-lit={lit.length > 0 ? lit.includes(link) : undefined}
              pathLength={1}
              d={`M0 ${y(link.from)}C${gap / 2} ${y(link.from)} ${gap / 2} ${y(link.to)} ${gap} ${y(link.to)}`}
            />
          ))}
          {dropped.map((row) => (
            <path key={row} class="dead-end" d={`M0 ${y(row)}h10m4 -3.5l7 7m0 -7l-7 7`} />
          ))}
        </svg>
        <Side {...shared} end="to" result={after} onPoint={(row) => setPointed(['to', row])} />
      </div>
    </section>
  );
}
