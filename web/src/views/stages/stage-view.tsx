import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Value } from '../../client/types.ts';
import { Grid } from '../grid/grid.tsx';
import { Account, fieldChanges } from './account.tsx';
import { hasLineage, Lineage } from './lineage.tsx';
import type { Snapshot } from './trace.ts';

interface StageViewProps {
  snapshot: Snapshot;
  /** Takes the table's place, as a chart does. */
  instead?: ComponentChildren;
  onCopy(cells: Value[][]): void;
}

/** The table at one stage, and what that stage did to it. */
export function StageView({ snapshot, instead, onCopy }: StageViewProps) {
  const { step, answer, error } = snapshot;
  const [linesWanted, setLinesWanted] = useState(true);
  const joinable = hasLineage(step);

  function renderTable() {
    if (joinable && linesWanted) return <Lineage step={step} />;
    if (!answer) return <p class="vacant">{error?.message}</p>;
    return <Grid result={answer.result} changes={fieldChanges(step)} empty="No rows are left." onCopy={onCopy} />;
  }

  return (
    <>
      <div class="stage-head">
        <Account step={step} />
        {step.before && !instead && (
          <label
            class="switch"
            title={joinable ? undefined : 'Lines join tables of up to 60 rows. Try an earlier head.'}
          >
            <input
              type="checkbox"
              checked={joinable && linesWanted}
              disabled={!joinable}
              onChange={() => setLinesWanted(!linesWanted)}
            />
            {joinable ? 'Follow rows' : 'Follow rows (up to 60)'}
          </label>
        )}
      </div>
      {instead || renderTable()}
    </>
  );
}
