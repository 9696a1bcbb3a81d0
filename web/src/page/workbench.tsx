import type { RefObject } from 'preact';
import { useState } from 'preact/hooks';
import type { Span } from '../client/types.ts';
import { Editor, type EditorHandle } from '../views/editor/editor.tsx';
import { Icon, IconButton } from '../views/icon.tsx';
import { Plan } from '../views/plan/plan.tsx';
import { useStore } from '../views/store.ts';
import { copyLink } from './output.ts';
import type { Playground } from './playground.ts';
import { ResultPane } from './result-pane.tsx';
import { Splitter } from './splitter.tsx';

const runKeys = navigator.platform.startsWith('Mac') ? '⌘ Enter' : 'Ctrl+Enter';

/** The query, its rows and its plan. */
export function Workbench({ playground, editor }: { playground: Playground; editor: RefObject<EditorHandle | null> }) {
  const { query } = useStore(playground);
  const run = useStore(playground.runner);
  const { startup } = useStore(playground.tables);
  const [pointedAt, setPointedAt] = useState<Span>();
  const [planShare, setPlanShare] = useState(36);
  const busy = run.busy && startup.phase === 'ready';

  return (
    <main class="workbench" style={{ '--plan-share': `${planShare}%` }}>
      <section class="pane query" aria-label="Editor" data-busy={busy}>
        <div class="pane-head">
          <h2>Query</h2>
          <IconButton icon="format" label="Format" onClick={() => editor.current?.format()} />
          <IconButton icon="link" label="Copy a link" onClick={() => copyLink(playground)} />
          <button type="button" class="button stop" aria-disabled={!busy} onClick={() => busy && playground.stop()}>
            <Icon name="stop" />
            Stop
          </button>
          <button type="button" class="button primary" title={runKeys} onClick={() => playground.run()}>
            <Icon name="play" />
            Run
          </button>
        </div>
        <Editor
          query={query}
          run={run}
          engine={playground.tables.engine}
          spotlight={run.plans?.of.query === query ? pointedAt : undefined}
          handle={editor}
          onChange={(text) => playground.edit(text)}
          onRun={() => playground.run()}
        />
      </section>
      <ResultPane
        playground={playground}
        run={run}
        onFix={(fix) => run.answer?.query === query && editor.current?.mend(fix)}
      />
      <Splitter label="Width of the plan" share={planShare} onChange={setPlanShare} />
      <Plan run={run} onSelect={(plan) => playground.view.set({ plan })} onPoint={setPointedAt} />
    </main>
  );
}
