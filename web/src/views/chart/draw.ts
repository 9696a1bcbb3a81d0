// The only module that imports Observable Plot. It is loaded when the first chart is shown.
import { areaY, barX, dot, lineY, type Markish, type PlotOptions, plot, rectY, ruleX, ruleY } from '@observablehq/plot';
import { colourOf, type Drawing, type Point } from './series.ts';
import type { ChartKind } from './shape.ts';

const mostDots = 400;
const characterWidth = 6.6;
const longestLabel = 28;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 }).format;
const shortened = (label: string) => (label.length > longestLabel ? `${label.slice(0, longestLabel - 1)}…` : label);
const placesOf = ({ points }: Drawing) => [...new Set(points.map(({ x }) => x))];
const labelRoom = (labels: unknown[]) =>
  characterWidth * Math.max(...labels.map((label) => shortened(String(label)).length));

/** Categories run down the page, where their names have room. Series that do not stack stand side by side. */
function categoryBars(drawing: Drawing, width: number, height: number): PlotOptions {
  const { points, series, stacks, yName } = drawing;
  const domain = placesOf(drawing);
  const grouped = series.length > 1 && !stacks;
  const categories = { domain, label: null, tickFormat: shortened, tickSize: 0, padding: 0.22 };
  const bars = domain.length * (grouped ? series.length : 1);
  const fitted = Math.min(Math.max(height - 56, bars * (grouped ? 8 : 18)), bars * 44);
  const place = grouped ? { fy: 'x', y: 'series' } : { y: 'x' };
  return {
    height: fitted + 56,
    marginTop: 44,
    marginBottom: 12,
    marginLeft: Math.min(labelRoom(domain) + 20, width / 2),
    x: { label: yName, axis: 'top', grid: true, nice: true, tickFormat: compact, ticks: width / 110 },
    ...(grouped ? { fy: { ...categories, axis: 'left' }, y: { domain: series, axis: null } } : { y: categories }),
    marks: [barX(points, { ...place, x: 'y', fill: 'series', title: 'tip', tip: true }), ruleX([0])],
  };
}

/** A bar covers its bucket, which is taken to be the least gap between two places. */
function buckets(drawing: Drawing): Markish {
  const { points, series, stacks } = drawing;
  const places = placesOf(drawing).map(Number);
  const gaps = places.slice(1).map((place, index) => place - (places[index] ?? 0));
  const bucket = gaps.length > 0 ? Math.min(...gaps) : 1;
  const width = (0.9 * bucket) / (stacks ? 1 : series.length);
  const x1 = (point: Point) => Number(point.x) + (stacks ? 0 : series.indexOf(point.series) * width);
  const x2 = (point: Point) => x1(point) + width;
  const y = stacks ? { y: 'y' } : { y1: 0, y2: 'y' };
  return rectY(points, { x1, x2, ...y, fill: 'series', title: 'tip', tip: true });
}

function marksAlongX(drawing: Drawing, kind: ChartKind): Markish[] {
  const { points, stacks } = drawing;
  const line = { x: 'x', y: 'y', z: 'series', stroke: 'series', strokeWidth: 1.8, title: 'tip', tip: true };
  const area = { x: 'x', z: 'series', fill: 'series' };
  if (kind === 'bar') return [buckets(drawing)];
  if (kind === 'area' && stacks) {
    const y = (point: Point) => point.y ?? 0;
    return [areaY(points, { ...area, y, fillOpacity: 0.85, title: 'tip', tip: true })];
  }
  return [
    kind === 'area' ? areaY(points, { ...area, y1: 0, y2: 'y', fillOpacity: 0.18 }) : null,
    points.length <= mostDots
      ? dot(
          points.filter(({ y }) => y),
          { x: 'x', y: 'y', fill: 'series', r: 2.4 },
        )
      : null,
    lineY(points, line),
  ];
}

function alongX(drawing: Drawing, kind: ChartKind, width: number, height: number): PlotOptions {
  const domain = placesOf(drawing);
  const room = labelRoom(domain);
  const slanted = drawing.scale === 'category' && room * domain.length > width - 80;
  const scales: Record<Drawing['scale'], PlotOptions['x']> = {
    time: { type: 'utc', label: `${drawing.xName} (UTC)`, ticks: width / 90 },
    number: { type: 'linear', label: drawing.xName, ticks: width / 90 },
    category: { type: 'point', domain, label: null, tickFormat: shortened, tickRotate: slanted ? -60 : 0 },
  };
  return {
    height,
    marginTop: 30,
    marginLeft: 52,
    marginBottom: slanted ? Math.min(room + 20, height / 2) : 50,
    x: scales[drawing.scale],
    y: { label: drawing.yName, grid: true, nice: true, tickFormat: compact, tickSize: 0, ticks: height / 60 },
    marks: [ruleY([0], { strokeOpacity: 0.5 }), ...marksAlongX(drawing, kind)],
  };
}

export function draw(drawing: Drawing, kind: ChartKind, width: number, height: number): Element {
  const sideways = kind === 'bar' && drawing.scale === 'category';
  const picture = plot({
    width,
    marginRight: 18,
    color: { type: 'categorical', domain: drawing.series, range: drawing.series.map((_, index) => colourOf(index)) },
    ...(sideways ? categoryBars(drawing, width, height) : alongX(drawing, kind, width, height)),
  });
  // A strict Content Security Policy refuses Plot's inline style, so chart.css stands in for it.
  picture.querySelector('style')?.remove();
  picture.setAttribute('aria-hidden', 'true');
  return picture;
}
