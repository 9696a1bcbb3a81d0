import { asksForChart } from '../../views/chart/shape.ts';

export const viewLabels = { result: 'Result', chart: 'Chart', stages: 'Stages', plan: 'Plan' };

export type ViewName = keyof typeof viewLabels;

const viewNames = Object.keys(viewLabels) as ViewName[];

/** The views that the `views` attribute lists, in its order. */
export function listedViews(attribute = ''): ViewName[] {
  const names = (attribute.match(/[^\s,]+/g) ?? []) as ViewName[];
  const unknown = names.find((name) => !viewNames.includes(name));
  if (unknown) throw new Error(`"${unknown}" in the views attribute is not one of ${viewNames.join(', ')}`);
  return names;
}

/** The tabs, and the one that is open until the reader chooses. Where none are listed, the answer decides. */
export function offeredViews(listed: ViewName[], query: string, drawable: boolean) {
  const offered = listed.length > 0 ? listed : viewNames.filter((name) => name !== 'chart' || drawable);
  const usual: ViewName = listed[0] ?? (drawable && asksForChart(query) ? 'chart' : 'result');
  return { offered, usual };
}
