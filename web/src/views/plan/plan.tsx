import { useId } from 'preact/hooks';
import type { Span } from '../../client/types.ts';
import { isStale, type PlanKind, type RunState } from '../runner.ts';
import { Tabs } from '../tabs.tsx';
import { PlanTree } from './tree.tsx';

const names: Record<PlanKind, string> = { logical: 'Logical', optimized: 'Optimized', physical: 'Physical' };

interface PlanProps {
  run: RunState;
  onSelect(kind: PlanKind): void;
  onPoint?(span?: Span): void;
}

function caption({ planKind, plans }: RunState): string {
  if (planKind === 'logical') return 'The query as written. Rows flow from the bottom up.';
  if (planKind === 'physical') return 'The operators that ran, and the rows that each gave.';
  const rules = new Set(plans?.explanation?.rules.map(({ name }) => name));
  return rules.size > 0 ? `Rewritten by ${[...rules].join(', ')}.` : 'No rule had anything to rewrite.';
}

/** The three plans of the latest answer, one at a time. */
export function Plan({ run, onSelect, onPoint }: PlanProps) {
  const panel = useId();
  const { plans, planKind, answer, busy } = run;
  const root = plans?.explanation?.[planKind];
  const label = `${names[planKind]} plan`;
  const stale = isStale(run) || (plans?.of !== answer && !busy);
  return (
    <section class="pane plan" aria-label="Plan">
      <div class="pane-head">
        <h2>Plan</h2>
        <Tabs label="Kind of plan" tabs={names} selected={planKind} panel={panel} onSelect={onSelect} />
      </div>
      <div id={panel} class="pane-body" role="tabpanel" aria-label={label} aria-busy={busy} data-stale={stale}>
        {root && <PlanTree key={planKind} root={root} label={label} onPoint={onPoint} />}
        {root && <p class="plan-caption">{caption(run)}</p>}
        {!root && <p class="vacant">{plans?.error ? `No plan: ${plans.error.message}` : 'The plan appears here.'}</p>}
      </div>
    </section>
  );
}
