import type { Engine, ExplainOptions, Explanation, PlanNode } from '../../client/types.ts';
import { nodesOf } from './changes.ts';

const smallTable = 20_000;
const smallBatch = 256;

/** Plans whose physical nodes have their rows and time. */
export interface Analysis extends Explanation {
  /** Unset for the engine's own. */
  batchSize?: number;
}

export interface Cost {
  /** Rows taken from tables. */
  read: number;
  /** Rows that operators gave, all together. */
  passed: number;
  ms: number;
}

/** A small table fits in one of the engine's batches, so a plan that stops early would seem to save nothing. */
export async function analyze(engine: Engine, query: string, options: ExplainOptions): Promise<Analysis> {
  const tables = await engine.tables();
  const named = tables.filter(({ name }) => query.includes(name));
  const small = (named.length > 0 ? named : tables).every(({ rows }) => rows <= smallTable);
  const batchSize = options.batchSize ?? (small ? smallBatch : undefined);
  return { ...(await engine.explain(query, { ...options, batchSize, analyze: true })), batchSize };
}

export function costOf({ physical }: Explanation): Cost {
  const total = (figure: 'rowsRead' | 'rowsOut' | 'ms') =>
    nodesOf(physical).reduce((sum, node) => sum + (node[figure] ?? 0), 0);
  return { read: total('rowsRead'), passed: total('rowsOut'), ms: total('ms') };
}

/** The fastest of up to three runs, as the first pays for warming up. A slow query runs only once. */
export async function bestRun(engine: Engine, query: string, options: ExplainOptions): Promise<Analysis> {
  let best = await analyze(engine, query, options);
  for (let runs = 1; runs < 3 && costOf(best).ms < 200; runs++) {
    const next = await analyze(engine, query, options);
    if (costOf(next).ms < costOf(best).ms) best = next;
  }
  return best;
}

/** The optimized plan with the figures of the physical one, which has the same shape. */
export function withFigures(node: PlanNode, physical?: PlanNode): PlanNode {
  const children = node.children.map((child, index) => withFigures(child, physical?.children[index]));
  return { ...physical, ...node, children };
}
