import type { PlanNode, Rule } from '../../client/types.ts';

export type NodeChange = 'new' | 'changed' | 'moved';

export const nodesOf = (node: PlanNode): PlanNode[] => [node, ...node.children.flatMap(nodesOf)];

const origin = ({ op, span }: PlanNode) => `${op} ${span}`;
const identity = (node: PlanNode) => `${origin(node)} ${node.detail}`;

/** Counts each node's ancestors that are among the kept, so that a node does not move when another goes. */
function measureDepths(node: PlanNode, kept: Set<PlanNode>, depths: Map<PlanNode, number>, depth = 0): void {
  depths.set(node, depth);
  for (const child of node.children) measureDepths(child, kept, depths, depth + Number(kept.has(node)));
}

/** What a rewrite did to the nodes that it left, and which it took away. */
export function changesOf({ before, after }: Pick<Rule, 'before' | 'after'>) {
  const removed = nodesOf(before);
  const earlier = new Map<PlanNode, PlanNode>();
  for (const key of [identity, origin]) {
    const keys = removed.map(key);
    for (const node of nodesOf(after)) {
      const at = earlier.has(node) ? -1 : keys.indexOf(key(node));
      if (at < 0) continue;
      keys.splice(at, 1);
      for (const match of removed.splice(at, 1)) earlier.set(node, match);
    }
  }

  const kept = new Set([...earlier].flat());
  const depths = new Map<PlanNode, number>();
  for (const root of [before, after]) measureDepths(root, kept, depths);

  const marks = new Map<PlanNode, NodeChange>();
  for (const node of nodesOf(after)) {
    const was = earlier.get(node);
    if (!was) marks.set(node, 'new');
    else if (was.detail !== node.detail) marks.set(node, 'changed');
    else if (depths.get(was) !== depths.get(node)) marks.set(node, 'moved');
  }
  return { marks, removed };
}
