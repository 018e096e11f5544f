import { resolve } from 'node:path';
import { PAGE_LOAD_MS } from '../lib/core/rules/limits.ts';
import { measure } from '../lib/project/browser/compare/measure.ts';
import { baselineSourceOf, isUrl, sourceOf } from '../lib/project/browser/compare/sources.ts';
import type { ViewOptions } from '../lib/project/browser/compare/view.ts';
import { dataFolder } from '../lib/system/machine/installation.ts';

/** A path is taken from the current folder. */
export const absolute = (given: string) => (isUrl(given) ? given : resolve(given));

/** A comparison outside any run. It needs no database. */
export async function compareGiven(
  baseline: string,
  target: string,
  { refresh, timeoutMs = PAGE_LOAD_MS, ...view }: ViewOptions & { refresh?: boolean; timeoutMs?: number },
) {
  // The target first: a mistake in it must not cost a request to Figma.
  const page = await sourceOf(absolute(target));
  return measure({
    ...view,
    timeoutMs,
    target: page,
    baseline: await baselineSourceOf(dataFolder(), absolute(baseline), refresh),
  });
}
