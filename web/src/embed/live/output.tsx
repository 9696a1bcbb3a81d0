// The views of an example's answer. Each tells, through `onPoint`, which part of the query it is about.
import { useEffect, useState } from 'preact/hooks';
import type { Span, Value } from '../../client/types.ts';
import { copiedCells } from '../../formats/delimited.ts';
import { Chart } from '../../views/chart/chart.tsx';
import { type ChartKind, type Shape, usualKind } from '../../views/chart/shape.ts';
import { Grid } from '../../views/grid/grid.tsx';
import { headerHeight, rowHeight } from '../../views/grid/layout.ts';
import { Plan } from '../../views/plan/plan.tsx';
import { type Answer, isStale, type Runner } from '../../views/runner.ts';
import { StageView } from '../../views/stages/stage-view.tsx';
import { StageStrip } from '../../views/stages/strip.tsx';
import { stepAt, useSnapshot, useTrace } from '../../views/stages/trace.ts';
import { useStore } from '../../views/store.ts';
import type { ViewName } from './views.ts';

// Half a row shows that there are more. The slack is for a horizontal scroll bar.
const mostRows = 10.5;
const slack = 10;

interface OutputProps {
  view: ViewName;
  runner: Runner;
  shape?: Shape;
  onPoint(span?: Span): void;
}

const copy = (cells: Value[][]) => navigator.clipboard?.writeText(copiedCells(cells));

function heightFor({ result }: Answer): string {
  return `${headerHeight + Math.min(result.size || 3, mostRows) * rowHeight + slack}px`;
}

function Picture({ shape }: { shape?: Shape }) {
  const [kind, setKind] = useState<ChartKind>();
  if (!shape) return <p class="vacant">A chart needs numbers, and one or two fields that tell the rows apart.</p>;
  return <Chart shape={shape} kind={kind ?? usualKind(shape)} onKind={setKind} />;
}

function Stages({ runner, onPoint }: Pick<OutputProps, 'runner' | 'onPoint'>) {
  const [index, choose] = useState(0);
  const trace = useTrace(runner, runner.state.answer, true);
  const step = stepAt(trace.value, index);
  const snapshot = useSnapshot(runner, trace.value, step).value;
  useEffect(() => {
    onPoint(step?.span);
    return () => onPoint();
  }, [step]);
  return (
    <>
      <StageStrip trace={trace} chosen={step} onChoose={choose} />
      {snapshot && <StageView snapshot={snapshot} onCopy={copy} />}
    </>
  );
}

export function Output({ view, runner, shape, onPoint }: OutputProps) {
  const run = useStore(runner);
  const { answer } = run;
  if (!answer) return run.phase === 'running' ? <p class="vacant">Running…</p> : null;
  if (view === 'plan') return <Plan run={run} onSelect={(kind) => runner.showPlan(kind)} onPoint={onPoint} />;
  return (
    <div class="pane-body" data-stale={isStale(run)} style={view === 'result' ? { '--fit': heightFor(answer) } : {}}>
      {view === 'result' && <Grid result={answer.result} empty="The query gave no rows." onCopy={copy} />}
      {view === 'chart' && <Picture shape={shape} />}
      {view === 'stages' && <Stages runner={runner} onPoint={onPoint} />}
    </div>
  );
}
