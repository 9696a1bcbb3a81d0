import type { PlanKind, RunOptions } from '../views/runner.ts';
import { Store } from '../views/store.ts';

/** Plain data, so that a link or a lesson can hold it. */
export interface ViewState {
  /** How the result is shown. Unset, the result decides: `timechart` and `chart` open as a chart. */
  result?: 'table' | 'line' | 'area' | 'bar';
  plan: PlanKind;
  /** On the optimized plan, how many of the optimizer's rewrites are applied. Unset, all are. */
  rewrites?: number;
  /** The index of the chosen stage; past the end means the last. The strip of stages is open while this is set. */
  stage?: number;
  presenter: boolean;
  /** Passed to every run. Changing them runs the query again. */
  options: RunOptions;
}

export const firstView: ViewState = {
  result: undefined,
  plan: 'logical',
  rewrites: undefined,
  stage: undefined,
  presenter: false,
  options: {},
};

/** What the page shows of its query. */
export class View extends Store<ViewState> {
  constructor() {
    super(firstView);
  }

  override set(change: Partial<ViewState>): void {
    super.set(change);
  }
}
