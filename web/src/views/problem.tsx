import type { ComponentChildren } from 'preact';
import type { EngineError, Fix, Warning } from '../client/types.ts';
import { Icon } from './icon.tsx';

interface ProblemProps {
  error: Pick<EngineError, 'message' | 'hint'>;
  /** Where the mistake is, in words. */
  place?: string;
  /** Buttons that mend it. */
  children?: ComponentChildren;
}

export function Problem({ error, place, children }: ProblemProps) {
  return (
    <div class="problem" role="alert">
      <Icon name="alert" />
      <p>
        <strong>{error.message}</strong> {error.hint && <span>{error.hint}</span>} {place && <small>{place}</small>}
      </p>
      {children}
    </div>
  );
}

export function Warnings({ warnings, onFix }: { warnings: Warning[]; onFix?(fix: Fix): void }) {
  if (warnings.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, and the keyboard must reach it
    <ul class="warnings" aria-label="Warnings" tabIndex={0}>
      {warnings.map(({ message, fix }, index) => (
        <li key={index}>
          <Icon name="warning" />
          <span>{message}</span>
          {fix && onFix && (
            <button type="button" class="button" onClick={() => onFix(fix)}>
              {fix.label}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
