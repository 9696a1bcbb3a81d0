// What a stage did, in words.
import type { FieldChange } from '../grid/cells.tsx';
import { counted, grouped } from '../words.ts';
import { emptier, type Step, type Trace } from './trace.ts';

const changes: FieldChange[] = ['added', 'changed', 'dropped'];
const namedFields = 6;

export function fieldChanges(step: Step): Map<string, FieldChange> {
  return new Map(changes.flatMap((change) => step[change]?.map((name) => [name, change] as const) ?? []));
}

function verdicts({ falseRows, nullRows = 0 }: Step): string {
  if (falseRows === undefined) return '';
  return `The condition was false for ${counted(falseRows, 'row')} and null for ${grouped(nullRows)}.`;
}

function rowsOf({ rows, rowsIn, falseRows }: Step): string {
  if (rows === null) return 'Fails if it runs to its end, which the whole query does not ask of it.';
  if (rowsIn === null) return `Gives ${counted(rows, 'row')}.`;
  if (falseRows !== undefined) return `Keeps ${grouped(rows)} of ${counted(rowsIn, 'row')}.`;
  return `Takes ${counted(rowsIn, 'row')} and gives ${rows === rowsIn ? 'as many' : grouped(rows)}.`;
}

function Fields({ change, names = [] }: { change: FieldChange; names?: string[] }) {
  if (names.length === 0) return null;
  const rest = names.slice(namedFields);
  return (
    <li>
      {change}{' '}
      {names.slice(0, namedFields).map((name) => (
        <code key={name} data-change={change}>
          {name}
        </code>
      ))}
      {rest.length > 0 && <span title={rest.join(', ')}>and {rest.length} more</span>}
    </li>
  );
}

export function Account({ step }: { step: Step }) {
  return (
    <div class="account" aria-live="polite">
      <p>
        <code class="stage-text">{step.text}</code> {rowsOf(step)} {verdicts(step)}
      </p>
      <ul aria-label="Fields">
        {changes.map((change) => (
          <Fields key={change} change={change} names={step[change]} />
        ))}
      </ul>
    </div>
  );
}

/** Names the stage that emptied a result. */
export function EmptyCause({ trace, onChoose }: { trace: Trace; onChoose?(index: number): void }) {
  const step = emptier(trace);
  if (!step) return null;
  const { before, rowsIn } = step;
  return (
    <div class="empty-cause" role="note" aria-label="Why the result is empty">
      <p>
        <code class="stage-text">{step.text}</code>{' '}
        {rowsIn ? `was given ${counted(rowsIn, 'row')} and left none.` : 'gave no rows.'}
      </p>
      {rowsIn !== 0 && <p>{verdicts(step)}</p>}
      {before && onChoose && (
        <button type="button" class="button" onClick={() => onChoose(before.index)}>
          Show the rows before it
        </button>
      )}
    </div>
  );
}
