import { useRef } from 'preact/hooks';
import { Icon } from '../../views/icon.tsx';
import { useStore } from '../../views/store.ts';
import { DialogFoot } from './foot.tsx';
import type { Importer } from './importer.ts';

// Longer text would make the box slow, and nobody edits it there.
const longestEditable = 100_000;

/** The dialog's first step: a file, or text. */
export function Chooser({ importer }: { importer: Importer }) {
  const picker = useRef<HTMLInputElement>(null);
  const text = useStore(importer).typed;

  function onPaste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData('text/plain') ?? '';
    if (text || pasted.length <= longestEditable) return;
    event.preventDefault();
    importer.addText(pasted);
  }

  return (
    <>
      <div class="dialog-body">
        <div class="drop-zone">
          <Icon name="upload" />
          <strong>Drop files here</strong>
          <p>CSV, TSV, JSON, NDJSON, logfmt or plain log lines, gzipped or not. OpenSearch’s _bulk and _search too.</p>
          <button type="button" class="button" autofocus onClick={() => picker.current?.click()}>
            Choose files
          </button>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ currentTarget }) => importer.addFiles(currentTarget.files ?? [])}
          />
        </div>
        <label class="field">
          Or paste your data
          <textarea
            rows={6}
            wrap="off"
            spellcheck={false}
            placeholder={'service,status,ms\ncheckout,200,41\npayment,503,1180'}
            value={text}
            onInput={({ currentTarget }) => importer.type(currentTarget.value)}
            onPaste={onPaste}
          />
        </label>
      </div>
      <DialogFoot importer={importer}>
        <button type="button" class="button primary" disabled={!text.trim()} onClick={() => importer.addText(text)}>
          Preview
        </button>
      </DialogFoot>
    </>
  );
}
