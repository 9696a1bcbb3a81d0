export const viewLabels = { result: 'Result', plan: 'Plan' };

export type ViewName = keyof typeof viewLabels;

/** The views that the `views` attribute lists, in its order. */
export function viewsOf(attribute?: string): ViewName[] {
  const names = attribute?.match(/[^\s,]+/g) ?? ['result', 'plan'];
  const unknown = names.find((name) => !Object.hasOwn(viewLabels, name));
  if (unknown)
    throw new Error(`"${unknown}" in the views attribute is not one of ${Object.keys(viewLabels).join(', ')}`);
  return [...new Set(names)] as ViewName[];
}
