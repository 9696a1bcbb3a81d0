import { useStore } from '../../views/store.ts';
import type { Session } from './session.ts';

export function PlaygroundLink({ session }: { session: Session }) {
  const { query } = useStore(session);
  const fragment = new URLSearchParams({ q: query }).toString().replaceAll('+', '%20');
  return (
    <a href={`${session.home}index.html#${fragment}`} target="_blank" rel="noopener">
      Open in the playground
    </a>
  );
}
