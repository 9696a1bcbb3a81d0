import type { Span } from '../../client/types.ts';
import { copiedCells } from '../../formats/delimited.ts';
import { Grid } from '../../views/grid/grid.tsx';
import { headerHeight, rowHeight } from '../../views/grid/layout.ts';
import { Plan } from '../../views/plan/plan.tsx';
import { isStale, type RunState } from '../../views/runner.ts';
import { useStore } from '../../views/store.ts';
import type { Session } from './session.ts';
import type { ViewName } from './views.ts';

// Half a row shows that there are more. The slack is for a horizontal scroll bar.
const mostRows = 10.5;
const slack = 12;

function Rows({ run }: { run: RunState }) {
  if (!run.answer) return <p class="vacant">The rows appear here.</p>;
  const { result } = run.answer;
  const rows = Math.min(result.datarows.length || 3, mostRows);
  return (
    <div
      class="pane-body"
      data-stale={isStale(run)}
      style={{ '--fit': `${headerHeight + rows * rowHeight + slack}px` }}
    >
      <Grid result={result} onCopy={(cells) => navigator.clipboard?.writeText(copiedCells(cells))} />
    </div>
  );
}

interface OutputProps {
  view: ViewName;
  session: Session;
  onPoint(span?: Span): void;
}

export function Output({ view, session, onPoint }: OutputProps) {
  const run = useStore(session.runner);
  if (view === 'plan') return <Plan run={run} onSelect={(kind) => session.runner.showPlan(kind)} onPoint={onPoint} />;
  return <Rows run={run} />;
}
