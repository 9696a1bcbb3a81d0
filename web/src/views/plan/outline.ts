import type { PlanNode } from '../../client/types.ts';

/** A plan node in its place in the tree. */
export interface Item {
  node: PlanNode;
  /** Stays the same for as long as the plan keeps its shape above the node. */
  key: string;
  parent?: Item;
  level: number;
  position: number;
  /** Empty if the node is collapsed. */
  children: Item[];
}

/** The nodes that are not hidden under a collapsed one, parents first. */
export function outline(root: PlanNode, collapsed: ReadonlySet<string>): Item[] {
  const items: Item[] = [];
  function visit(node: PlanNode, position: number, parent?: Item): Item {
    const key = `${parent?.key ?? ''}/${position}${node.op}`;
    const item: Item = { node, key, parent, position, level: (parent?.level ?? 0) + 1, children: [] };
    items.push(item);
    if (!collapsed.has(key)) item.children = node.children.map((child, index) => visit(child, index, item));
    return item;
  }
  visit(root, 0);
  return items;
}

/** An item and the line of only children below it. They are drawn as one column. */
export function trunk(top: Item): Item[] {
  const items = [top];
  for (let [next, other] = top.children; next && !other; [next, other] = next.children) items.push(next);
  return items;
}

export function descendants({ children }: PlanNode): number {
  return children.reduce((count, child) => count + 1 + descendants(child), 0);
}
