import { isNumeric } from '../formats/values.ts';

function family(type: string): string {
  if (isNumeric(type)) return 'number';
  if (type === 'timestamp' || type === 'date' || type === 'time') return 'time';
  return type === 'string' ? 'string' : 'other';
}

/** A field's type, in the colour of its family. Style draws the name, so that it is no part of a header's text. */
export function TypeName({ type, decorative }: { type: string; decorative?: boolean }) {
  return <span class={`type type-${family(type)}`} data-type={type} aria-hidden={decorative} />;
}
