// A plan as a file: indented text, or a picture that needs no style sheet.
import { render, type VNode } from 'preact';
import type { PlanNode } from '../../client/types.ts';
import { saveFile } from '../save.ts';
import { counted, duration, grouped } from '../words.ts';

function figuresOf({ rowsOut, rowsRead, ms }: PlanNode): string[] {
  if (rowsOut === undefined) return [];
  const read = rowsRead === undefined ? [] : [`${grouped(rowsRead)} read`];
  return [counted(rowsOut, 'row'), ...read, duration(ms ?? 0)];
}

function planText(node: PlanNode, indent = ''): string {
  const notes = [...figuresOf(node), ...(node.order ? [`order: ${node.order}`] : [])];
  const line = [node.op, node.detail, notes.length > 0 && `{${notes.join('; ')}}`].filter(Boolean).join(' ');
  return `${indent}${line}\n${node.children.map((child) => planText(child, `${indent}  `)).join('')}`;
}

const box = { width: 300, padding: 10, line: 16, gap: 22 };
const column = box.width + box.gap;
const colours = { paper: '#fffefb', text: '#1b282e', muted: '#56646a', pipe: '#86bdb4' };

// XML has no way to write a control character.
const wrapped = (text: string) => text.replace(/[\p{Cc}\p{Cs}]/gu, ' ').match(/\S.{0,37}(?=\s|$)|\S{38}/gu) ?? [];

const leaves = ({ children }: PlanNode): number => children.reduce((sum, child) => sum + leaves(child), 0) || 1;

/** Adds the shapes of a node and all below it, from a corner. Returns how far down they reach. */
function draw(node: PlanNode, left: number, top: number, shapes: VNode[]): number {
  const middle = (of: PlanNode, from: number) => from + (leaves(of) * column) / 2;
  const x = middle(node, left) - box.width / 2;
  const lines = [node.detail, figuresOf(node).join(', '), node.order ? `order: ${node.order}` : ''].flatMap(wrapped);
  const height = (lines.length + 1) * box.line + 2 * box.padding;
  shapes.push(
    <g transform={`translate(${x} ${top})`}>
      <rect width={box.width} height={height} rx={8} fill={colours.paper} stroke={colours.pipe} />
      <text x={box.padding} y={box.padding + 12} fill={colours.text} font-weight="bold">
        {node.op}
      </text>
      {lines.map((line, index) => (
        <text key={index} x={box.padding} y={box.padding + 12 + (index + 1) * box.line} fill={colours.muted}>
          {line}
        </text>
      ))}
    </g>,
  );

  let [from, bottom] = [left, top + height];
  for (const child of node.children) {
    const pipe = `M${middle(node, left)} ${top + height}v${box.gap / 2}H${middle(child, from)}v${box.gap / 2}`;
    shapes.push(<path d={pipe} fill="none" stroke={colours.pipe} stroke-width={2} />);
    bottom = Math.max(bottom, draw(child, from, top + height + box.gap, shapes));
    from += leaves(child) * column;
  }
  return bottom;
}

function planSvg(root: PlanNode, title: string): string {
  const shapes: VNode[] = [];
  const [width, height] = [leaves(root) * column, draw(root, 0, box.gap / 2, shapes) + box.gap / 2];
  const holder = document.createElement('div');
  render(
    <svg width={width} height={height} viewBox={`0 0 ${width} ${height}`} font-family="monospace" font-size={12}>
      <title>{title}</title>
      <rect width={width} height={height} fill={colours.paper} />
      {shapes}
    </svg>,
    holder,
  );
  return new XMLSerializer().serializeToString(holder.firstChild ?? holder);
}

export function SavePlan({ root, label }: { root: PlanNode; label: string }) {
  const name = label.toLowerCase().replaceAll(' ', '-');
  const files = {
    SVG: () => saveFile(`${name}.svg`, 'image/svg+xml', [planSvg(root, label)]),
    text: () => saveFile(`${name}.txt`, 'text/plain', [planText(root)]),
  };
  return (
    <div class="save-plan">
      Save as
      {Object.entries(files).map(([kind, save]) => (
        <button key={kind} type="button" class="button quiet" aria-label={`Save the plan as ${kind}`} onClick={save}>
          {kind}
        </button>
      ))}
    </div>
  );
}
