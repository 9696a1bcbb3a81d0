// A lesson as the build delivers it. Its prose is HTML, made from this project's own Markdown.
import type { ViewState } from '../view.ts';

export interface Example {
  query: string;
  /** How to run and show it. */
  view: Partial<ViewState>;
}

export type Block = { html: string } | Example;

export interface Exercise {
  task: string;
  start: Example;
  hint: string;
  solution: Example;
  /** Whether the order of the rows is part of the answer. */
  ordered: boolean;
  /** Shown once it is solved. It may be empty. */
  moral: string;
}

export interface Lesson {
  id: string;
  title: string;
  blocks: Block[];
  exercise: Exercise;
}
