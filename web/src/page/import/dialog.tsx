import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../../views/icon.tsx';
import { Problem, Warnings } from '../../views/problem.tsx';
import { Progress } from '../../views/status.tsx';
import { useStore } from '../../views/store.ts';
import { counted, fileSize } from '../../views/words.ts';
import { Chooser } from './chooser.tsx';
import { Fields } from './fields.tsx';
import { DialogFoot } from './foot.tsx';
import type { Draft, Importer } from './importer.ts';
import { objectionTo } from './names.ts';
import { Options } from './options.tsx';

function Preview({ importer, draft }: { importer: Importer; draft: Draft }) {
  const { progress, preview, error, waiting } = useStore(importer);
  const noteId = useId();
  const nameInput = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => nameInput.current?.focus(), []);
  const objection = objectionTo(draft.name);
  const ready = preview && !progress && !error && !objection;
  const verb = draft.revises ? 'Save' : 'Add';

  function onSubmit(event: Event) {
    event.preventDefault();
    if (ready) importer.confirm();
  }

  return (
    <form onSubmit={onSubmit}>
      <div class="dialog-body">
        <div class="draft">
          <label class="field">
            Table name
            <input
              ref={nameInput}
              autofocus
              value={draft.name}
              spellcheck={false}
              autocapitalize="off"
              aria-invalid={objection !== undefined}
              aria-describedby={noteId}
              onInput={({ currentTarget }) => importer.rename(currentTarget.value)}
            />
          </label>
          <div class="draft-facts" aria-live="polite">
            <strong>{draft.options.fileName}</strong>
            {progress ? (
              <Progress label={`Reading ${fileSize(draft.bytes.size)}`} {...progress} />
            ) : (
              <span>
                {fileSize(draft.bytes.size)}
                {preview && ` · ${counted(preview.table.rows, 'row')} · read as ${preview.table.format}`}
              </span>
            )}
          </div>
          <p id={noteId} class="objection">
            {objection ?? (importer.replaces && `This will replace your table ${draft.name}.`)}
          </p>
        </div>
        <Options
          options={draft.options}
          trouble={error ? `${error.message} ${error.hint}` : ''}
          onChange={(change) => importer.configure(change)}
        />
        {preview && !error && <Warnings warnings={preview.table.warnings} />}
        {preview && (
          <Fields {...preview} types={draft.options.types ?? {}} onChange={(types) => importer.configure({ types })} />
        )}
      </div>
      {error && <Problem error={error} />}
      <DialogFoot importer={importer}>
        {waiting > 0 && (
          <button type="button" class="button" onClick={() => importer.skip()}>
            Skip ({waiting} more)
          </button>
        )}
        <button type="submit" class="button primary" disabled={!ready}>
          {importer.replaces && !objection ? 'Replace' : verb} table
        </button>
      </DialogFoot>
    </form>
  );
}

function Modal({ importer, draft }: { importer: Importer; draft?: Draft }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onCancel={() => importer.cancel()}>
      <div class="pane-head">
        <h2 id={titleId}>{draft?.revises ? `Change ${draft.revises}` : 'Add data'}</h2>
        <IconButton icon="close" label="Close" onClick={() => importer.cancel()} />
      </div>
      {draft ? <Preview key={draft.bytes} importer={importer} draft={draft} /> : <Chooser importer={importer} />}
    </dialog>
  );
}

export function ImportDialog({ importer }: { importer: Importer }) {
  const { open, draft } = useStore(importer);
  return open ? <Modal importer={importer} draft={draft} /> : null;
}
