import { english } from '../../core/messages/index.ts';
import { fenced } from '../../core/messages/markdown.ts';
import type { Comparison } from '../../project/browser/compare/comparison.ts';
import { describeDifference, describeRates, describeRegion, numbered } from '../../project/browser/compare/wording.ts';
import type { Design } from './schema.ts';
import { ATTACHMENTS } from './state.ts';

const NONE = '(none were found)';

/** What the designer is told. `comparison` is the latest that there is of the current code. */
export function designView(design: Design, comparison: Comparison) {
  const { baseline, route, view, request, chosen, iterations, current } = design;
  const step = chosen.at(-1)?.step;
  const problem = iterations[current]?.problem;
  return {
    ...{ route, request, selector: view.selector, scale: comparison.scale, folder: ATTACHMENTS },
    isFigma: baseline.kind === 'figma',
    hasContext: baseline.kind !== 'image',
    rates: fenced(english(describeRates(comparison))),
    problem: problem && fenced(english(problem)),
    rebuilds: step === 1,
    regions: step === 2 && (numbered(comparison.regions.map(describeRegion), 15) || NONE),
    differences: step === 3 && (numbered(comparison.differences.map(describeDifference), 60) || NONE),
  };
}
