import type { ComponentChildren } from 'preact';
import { Icon } from '../../views/icon.tsx';
import type { Importer } from './importer.ts';

export function DialogFoot({ importer, children }: { importer: Importer; children: ComponentChildren }) {
  return (
    <div class="dialog-foot">
      <p class="privacy">
        <Icon name="lock" />
        Nothing leaves your browser.
      </p>
      <button type="button" class="button" onClick={() => importer.cancel()}>
        Cancel
      </button>
      {children}
    </div>
  );
}
