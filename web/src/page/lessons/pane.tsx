import { useEffect, useState } from 'preact/hooks';
import { IconButton } from '../../views/icon.tsx';
import { Problem } from '../../views/problem.tsx';
import { useStore } from '../../views/store.ts';
import type { LessonsProps } from './lessons.tsx';

/** The frame around the lessons, which is there while they load. */
export function LessonsPane({ onClose, ...props }: LessonsProps & { onClose(): void }) {
  const { course } = props.playground;
  const { lesson } = useStore(course);
  const [loaded, setLoaded] = useState<typeof import('./lessons.tsx') | 'failed'>();
  useEffect(() => void import('./lessons.tsx').then(setLoaded, () => setLoaded('failed')), []);

  return (
    <aside class="pane lessons" aria-label="Lessons">
      <div class="pane-head">
        <h2>Lessons</h2>
        {lesson && (
          <button type="button" class="button quiet" onClick={() => course.show('')}>
            All lessons
          </button>
        )}
        <IconButton icon="close" label="Close the lessons" onClick={onClose} />
      </div>
      {loaded === 'failed' ? (
        <Problem
          error={{ message: 'The lessons did not load.', hint: 'Check your connection, and reload the page.' }}
        />
      ) : (
        loaded && <loaded.Lessons {...props} />
      )}
    </aside>
  );
}
