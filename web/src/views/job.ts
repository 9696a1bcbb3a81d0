import { useLayoutEffect, useState } from 'preact/hooks';
import type { Runner, Work } from './runner.ts';
import { messageOf } from './words.ts';

export interface Job<T> {
  /** What the latest work to finish gave. It stays while the next is under way, so that views do not flicker. */
  value?: T;
  /** Why the latest work did not finish. */
  problem?: string;
}

/** Does work for a view, again whenever the inputs change. Without work, there is no value. */
export function useJob<T>(runner: Runner, work: Work<T> | undefined, inputs: unknown[]): Job<T> {
  const [job, setJob] = useState<Job<T>>({});
  useLayoutEffect(() => {
    if (!work) return setJob({});
    const unwanted = new AbortController();
    const settle = (outcome: Job<T>) => unwanted.signal.aborted || setJob(outcome);
    runner.aside(async (engine, stopped) => {
      try {
        settle({ value: await work(engine, AbortSignal.any([stopped, unwanted.signal])) });
      } catch (error) {
        settle({ problem: stopped.aborted ? 'stopped' : messageOf(error) });
      }
    });
    return () => unwanted.abort();
  }, [runner, Boolean(work), ...inputs]);
  return work ? job : {};
}
