// What the editor's tooltips hold.
import { type ComponentChild, render } from 'preact';
import type { Signature, Term } from '../../client/types.ts';
import { TypeName } from '../type-name.tsx';

function card(content: ComponentChild): HTMLElement {
  const element = document.createElement('div');
  element.className = 'editor-card';
  render(content, element);
  return element;
}

function Prose({ text }: { text?: string }) {
  if (!text) return null;
  return <p>{text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</p>;
}

export function termCard({ name, type, forms, doc, example }: Term): HTMLElement {
  return card(
    <>
      <pre>
        {forms?.join('\n') ?? name} {type && <TypeName type={type} />}
      </pre>
      <Prose text={doc} />
      {example && <pre class="example">{example}</pre>}
    </>,
  );
}

export function signatureCard({ forms, doc }: Signature): HTMLElement {
  return card(
    <>
      {forms.map(({ before, active, after }) => (
        <pre key={before + active + after}>
          {before}
          {active && <mark>{active}</mark>}
          {after}
        </pre>
      ))}
      <Prose text={doc} />
    </>,
  );
}
