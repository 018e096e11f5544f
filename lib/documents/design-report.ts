import { countOf, type Design, iterationArtifacts, STEPS } from '../rules/design.ts';
import { percent } from './design-text.ts';
import type { PictureOf } from './evidence-report.ts';
import { bullets, code, plain, section, table } from './markdown.ts';

/** The parts of the report that only a design run has. */
export function designSections(design: Design, pictureOf: PictureOf): string[] {
  const { baseline, route, view, rules, iterations, current } = design;
  const rows = iterations.map(({ number, step, commit, rates, problem }) => [
    number === current ? `${number} (kept)` : String(number),
    step === null ? 'as found' : String(step),
    rates ? percent(rates.pixelRate) : plain(`not measured: ${problem}`),
    rates ? percent(rates.contentRate) : '',
    typeof rates?.domRate === 'number' ? percent(rates.domRate) : '',
    code(commit.slice(0, 8)),
  ]);
  const { page, diff } = iterationArtifacts(current);
  return [
    section(
      'What was compared',
      bullets([
        `Baseline: ${baseline.kind}, ${code(baseline.source)}`,
        `Page: ${code(route)}${view.selector ? `, the element ${code(view.selector)}` : ''}`,
        `Scale: ${Number((view.scale ?? 1).toFixed(2))} image pixel(s) to a CSS pixel`,
        `Design rules: ${rules.map(code).join(', ') || 'none found'}`,
        `Steps taken: ${STEPS.map((step) => `step ${step}: ${countOf(design, step)}`).join(', ')}`,
      ]),
    ),
    section(
      'Iterations',
      rows.length === 0
        ? 'The page was not measured.'
        : table(['Iteration', 'Step', 'Pixels', 'Content', 'DOM', 'Commit'], rows),
      'The result says that the page passes its checks and that you accepted it. The rates say how close it is.',
      ...[page, diff].flatMap((name) => (pictureOf(name) ? `![${name}](${pictureOf(name)})` : [])),
    ),
  ];
}
