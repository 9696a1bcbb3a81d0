// The list of lessons and each lesson's page. This module and the lessons' text load on demand.
import lessons from 'samples:lessons';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Icon } from '../../views/icon.tsx';
import { useStore } from '../../views/store.ts';
import type { Playground } from '../playground.ts';
import type { Course } from './course.ts';
import { ExerciseSection } from './exercise.tsx';
import type { Example, Lesson } from './lesson.ts';
import { Prose, rigging, Snippet } from './parts.tsx';
import { Tutor } from './tutor.ts';

export interface LessonsProps {
  playground: Playground;
  /** Moves the focus to the editor. */
  onEdit(): void;
}

/** Takes the focus as it appears, since the button that led to it is gone. */
function Title({ html }: { html: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <h3 ref={heading} class="lesson-title" tabIndex={-1}>
      <Prose as="span" html={html} />
    </h3>
  );
}

function Contents({ course }: { course: Course }) {
  const { solved } = useStore(course);
  const count = lessons.filter(({ id }) => solved.includes(id)).length;
  return (
    <div class="lesson">
      <Title html="Learn PPL" />
      <p>Each lesson takes a few minutes, on the sample tables, and ends with an exercise.</p>
      <ol class="contents">
        {lessons.map(({ id, title }, index) => (
          <li key={id}>
            <button type="button" data-solved={solved.includes(id)} onClick={() => course.show(id)}>
              <span class="lesson-number">{index + 1}</span> <Prose as="span" html={title} />{' '}
              {solved.includes(id) && <small>Solved</small>}
            </button>
          </li>
        ))}
      </ol>
      <p class="lesson-place">
        {count} of {lessons.length} solved
      </p>
    </div>
  );
}

function LessonPage({ playground, lesson, onEdit }: LessonsProps & { lesson: Lesson }) {
  const { query } = useStore(playground);
  useStore(playground.view);
  const tutor = useMemo(() => new Tutor(playground), [playground]);
  useEffect(() => () => tutor.restoreOptions(), [tutor]);

  const number = lessons.indexOf(lesson) + 1;
  const next = lessons[number];
  const examples = lesson.blocks.filter((block) => 'query' in block);
  const rigged = rigging(tutor.rigged);
  const isCurrent = (example: Example) => example.query === query && rigging(example.view.options) === rigged;
  const article = useRef<HTMLElement>(null);
  // The bar that names the options may have pushed the button that set them out of view.
  useLayoutEffect(
    () => void article.current?.querySelector('button:focus')?.scrollIntoView({ block: 'nearest' }),
    [rigged],
  );

  return (
    <>
      <article ref={article} class="lesson">
        <p class="lesson-place">
          Lesson {number} of {lessons.length}
        </p>
        <Title html={lesson.title} />
        {lesson.blocks.map((block, index) =>
          'html' in block ? (
            <Prose key={index} html={block.html} />
          ) : (
            <Snippet
              key={index}
              example={block}
              label={`Run example ${examples.indexOf(block) + 1}`}
              current={isCurrent(block)}
              onRun={() => tutor.show(block)}
            />
          ),
        )}
        <ExerciseSection lesson={lesson} tutor={tutor} query={query} onStart={onEdit} />
        <button type="button" class="button lesson-next" onClick={() => playground.course.show(next?.id ?? '')}>
          <Prose as="span" html={next ? `Next: ${next.title}` : 'Back to the list'} />
          <Icon name="chevron" />
        </button>
      </article>
      {rigged && (
        <p class="rigged">
          <span>Running with: {rigged}</span>
          <button type="button" class="link" onClick={() => tutor.restoreOptions()}>
            Back to normal
          </button>
        </p>
      )}
    </>
  );
}

export function Lessons(props: LessonsProps) {
  const { course } = props.playground;
  const { lesson: shown } = useStore(course);
  const lesson = lessons.find(({ id }) => id === shown);
  return lesson ? <LessonPage key={lesson.id} {...props} lesson={lesson} /> : <Contents course={course} />;
}
