import type { Span } from '../client/types.ts';

export function encloses(outer?: Span, inner?: Span): boolean {
  return outer !== undefined && inner !== undefined && outer[0] <= inner[0] && inner[1] <= outer[1];
}
