import type { RunOptions } from '../../views/runner.ts';
import { messageOf } from '../../views/words.ts';
import type { Playground } from '../playground.ts';
import { firstView } from '../view.ts';
import { difference } from './difference.ts';
import type { Example, Lesson } from './lesson.ts';

export interface Verdict {
  /** The query that was judged. */
  query: string;
  /** Absent if it is right. */
  fault?: string;
}

/** Runs a lesson's queries in the page. An example may rig the engine, and the tutor puts it back. */
export class Tutor {
  readonly #playground: Playground;
  #examplesOptions: RunOptions = {};

  constructor(playground: Playground) {
    this.#playground = playground;
  }

  /** The options that an example set, and that the user has not changed since. */
  get rigged(): RunOptions {
    return this.#options(true);
  }

  show({ query, view }: Example): void {
    const page = this.#playground.view;
    const { plan, presenter, stage } = page.state;
    const options = { now: this.#options(false).now, ...view.options };
    this.#examplesOptions = view.options ?? {};
    this.#playground.open(query);
    page.set({
      ...firstView,
      presenter,
      // An open strip of stages stays open, at the end of the new query.
      stage: stage === undefined ? undefined : Number.MAX_SAFE_INTEGER,
      plan: view.options ? firstView.plan : plan,
      ...view,
      options,
    });
  }

  restoreOptions(): void {
    this.#playground.view.set({ options: this.#options(false) });
    this.#examplesOptions = {};
  }

  /** Judges the query in the editor by its result. Resolves to nothing if the user stops or changes it meanwhile. */
  async check({ id, exercise }: Lesson): Promise<Verdict | undefined> {
    const { runner, tables, course, state } = this.#playground;
    const { query } = state;
    this.restoreOptions();
    await this.#playground.run();
    const { phase, answer } = runner.state;
    if (phase === 'blank') return { query, fault: 'Write your query in the editor first.' };
    if (phase === 'failed') return { query, fault: 'Your query has an error, which is shown below the editor.' };
    if (phase !== 'answered' || answer?.query !== query) return undefined;

    try {
      const wanted = await (await tables.engine).query(exercise.solution.query);
      const fault = difference(answer.result, wanted, exercise.ordered);
      if (!fault) course.markSolved(id);
      return { query, fault };
    } catch (error) {
      return { query, fault: `This exercise needs the sample tables: ${messageOf(error)}` };
    }
  }

  #options(fromExample: boolean): RunOptions {
    const isExamples = (name: string, value: unknown) => value === this.#examplesOptions[name as keyof RunOptions];
    const entries = Object.entries(this.#playground.view.state.options);
    return Object.fromEntries(entries.filter(([name, value]) => isExamples(name, value) === fromExample));
  }
}
