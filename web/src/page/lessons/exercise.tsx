import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../../views/icon.tsx';
import type { Lesson } from './lesson.ts';
import { Prose, Snippet } from './parts.tsx';
import type { Tutor, Verdict } from './tutor.ts';

interface ExerciseProps {
  lesson: Lesson;
  tutor: Tutor;
  /** The query in the editor. */
  query: string;
  onStart(): void;
}

function Judgement({ fault, moral }: { fault?: string; moral: string }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void element.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div ref={element} class="verdict" data-right={!fault}>
      <Icon name={fault ? 'alert' : 'check'} />
      <div>
        <p>
          <strong>{fault ? 'Not yet.' : 'Correct.'}</strong> {fault}
        </p>
        {!fault && moral && <Prose html={moral} />}
      </div>
    </div>
  );
}

export function ExerciseSection({ lesson, tutor, query, onStart }: ExerciseProps) {
  const { task, start, hint, solution, moral } = lesson.exercise;
  const [verdict, setVerdict] = useState<Verdict>();

  function begin() {
    tutor.show(start);
    onStart();
  }

  async function check() {
    setVerdict(undefined);
    setVerdict(await tutor.check(lesson));
  }

  return (
    <section class="exercise" aria-label="Exercise">
      <h3>Your turn</h3>
      <Prose html={task} />
      <div class="exercise-actions">
        <button type="button" class="button" onClick={begin}>
          Start in the editor
        </button>
        <button type="button" class="button primary" onClick={check}>
          Check my result
        </button>
      </div>
      <div aria-live="polite">{verdict?.query === query && <Judgement fault={verdict.fault} moral={moral} />}</div>
      <details>
        <summary>Hint</summary>
        <Prose html={hint} />
      </details>
      <details>
        <summary>A solution</summary>
        <Snippet
          example={solution}
          label="Run the solution"
          current={query === solution.query}
          onRun={() => tutor.show(solution)}
        />
      </details>
    </section>
  );
}
