import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { Span } from '../../client/types.ts';

/** Tells where in the editor's text the pointer is, as an empty span. */
export function followPointer(onPoint: (span?: Span) => void): Extension {
  return EditorView.domEventObservers({
    pointermove({ clientX: x, clientY: y }, view) {
      const at = view.posAtCoords({ x, y });
      onPoint(at === null ? undefined : [at, at]);
    },
    pointerleave: () => onPoint(),
  });
}
