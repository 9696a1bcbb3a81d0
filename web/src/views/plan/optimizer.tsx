import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Explanation, PlanNode, Rule } from '../../client/types.ts';
import { Icon } from '../icon.tsx';
import { useJob } from '../job.ts';
import type { Answer, Runner } from '../runner.ts';
import { counted, duration, grouped } from '../words.ts';
import { changesOf, type NodeChange } from './changes.ts';
import { type Analysis, bestRun, type Cost, costOf, withFigures } from './measure.ts';

export interface OptimizerControls {
  runner: Runner;
  /** How many rewrites are applied. Unset, all are, and none is marked. */
  rewrites?: number;
  /** The names of the rules that are switched off. */
  skipped: string[];
  onReplay(rewrites?: number): void;
  onSkip(names: string[]): void;
}

interface OptimizerProps extends OptimizerControls {
  answer: Answer;
  explanation: Explanation;
  renderPlan(
    root: PlanNode,
    marks: Map<PlanNode, NodeChange> | undefined,
    controls: ComponentChildren,
  ): ComponentChildren;
}

function Narration({ rules, at, removed = [] }: { rules: Rule[]; at?: number; removed?: PlanNode[] }) {
  const rule = rules[(at ?? 0) - 1];
  if (rules.length === 0) return <>No rule had anything to rewrite.</>;
  if (at === undefined)
    return <>The plan after {counted(rules.length, 'rewrite')}. Replay them to see why each is safe.</>;
  if (!rule) return <>The query as written, before any rule.</>;
  return (
    <>
      <strong>{rule.name}.</strong> {rule.why}{' '}
      {removed.length > 0 && <span class="removed">Removed: {removed.map(({ op }) => op).join(', ')}.</span>}
    </>
  );
}

function Replay({ count, at, onReplay }: { count: number; at?: number; onReplay(rewrites?: number): void }) {
  const position = at ?? count;
  // One button starts, advances and ends the replay, so that Enter alone walks through it.
  const [label, next] = at === undefined ? ['Replay', 0] : at < count ? ['Next', at + 1] : ['Done', undefined];
  return (
    <div class="replay">
      <button type="button" class="button" onClick={() => onReplay(next)}>
        <Icon name="play" />
        {label}
      </button>
      <input
        type="range"
        aria-label="Rewrites applied"
        min={0}
        max={count}
        value={position}
        onInput={(event) => onReplay(event.currentTarget.valueAsNumber)}
      />
      <span>
        {position} of {count}
      </span>
    </div>
  );
}

const figures: [name: string, word: (cost: Cost) => string][] = [
  ['Rows read', ({ read }) => grouped(read)],
  ['Rows handled', ({ passed }) => grouped(passed)],
  ['Time', ({ ms }) => (ms < 0.05 ? '< 0.1 ms' : duration(ms))],
];

function Costs({ chosen, full }: { chosen: Analysis; full: Analysis }) {
  const runs = chosen === full ? { 'Every rule on': full } : { 'Every rule on': full, 'As switched': chosen };
  return (
    <table class="costs" aria-label="Cost">
      {chosen.batchSize && (
        <caption>Run in batches of {counted(chosen.batchSize, 'row')}, so that an early stop shows.</caption>
      )}
      <thead>
        <tr>
          <td />
          {figures.map(([name]) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(runs).map(([name, run]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {figures.map(([figure, word]) => (
              <td key={figure}>{word(costOf(run))}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function useMeasures(runner: Runner, answer: Answer) {
  const { query, options } = answer;
  return useJob(
    runner,
    async (engine, signal) => {
      const full = await bestRun(engine, query, { ...options, skipRules: [], signal });
      const chosen = options.skipRules?.length ? await bestRun(engine, query, { ...options, signal }) : full;
      return { of: answer, full, chosen };
    },
    [answer],
  );
}

/** The optimized plan, with the means to replay the rules that made it and to switch them off. */
export function Optimizer(props: OptimizerProps) {
  const { explanation, answer, rewrites, skipped, onSkip } = props;
  const { rules, logical, optimized } = explanation;
  const { value: measures, problem } = useMeasures(props.runner, answer);
  const at = rewrites === undefined || rules.length === 0 ? undefined : Math.min(rewrites, rules.length);
  const rule = rules[(at ?? 0) - 1];
  const changes = useMemo(() => rule && changesOf(rule), [rule]);
  const physical = measures?.of === answer ? measures.chosen.physical : undefined;
  const finished = useMemo(() => withFigures(optimized, physical), [optimized, physical]);

  // The rules of the full run come first, so that a switch keeps its place when it is turned off.
  const usual = measures?.of.query === answer.query ? measures.full.rules : [];
  const names = [...new Set([...[...usual, ...rules].map(({ name }) => name), ...skipped])];

  function toggle(name: string) {
    props.onReplay(undefined);
    onSkip(skipped.includes(name) ? skipped.filter((other) => other !== name) : [...skipped, name]);
  }

  return props.renderPlan(
    at === undefined ? finished : (rule?.after ?? logical),
    changes?.marks,
    <section class="optimizer" aria-label="Optimizer">
      {at === undefined &&
        (measures ? <Costs {...measures} /> : <p>{problem ? `Not measured: ${problem}.` : 'Measuring…'}</p>)}
      <fieldset aria-label="Rules">
        {names.map((name) => (
          <label key={name} class="switch" data-current={name === rule?.name}>
            <input type="checkbox" checked={!skipped.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>
        ))}
      </fieldset>
      <p class="narration" aria-live="polite">
        <Narration rules={rules} at={at} removed={changes?.removed} />
      </p>
      {rules.length > 0 && <Replay count={rules.length} at={at} onReplay={props.onReplay} />}
    </section>,
  );
}
