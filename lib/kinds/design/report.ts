import { percent } from '../../browser/compare/wording.ts';
import { bullets, code } from '../../messages/markdown.ts';
import type { Writer } from '../../reports/writer.ts';
import type { Run } from '../../rules/state/run.ts';
import { countOf, designOf, iterationArtifacts, STEPS } from './state.ts';

/** The parts of the report that only a design run has. */
export function designSections(run: Run, { say, message, section, table, picture }: Writer): string[] {
  const design = designOf(run);
  const { baseline, route, view, rules, iterations, current } = design;
  const rows = iterations.map(({ number, step, commit, rates, problem }) => [
    number === current ? say(`${number} (kept)`) : String(number),
    step === null ? say('as found') : String(step),
    rates ? percent(rates.pixelRate) : message(`not measured: ${problem}`),
    rates ? percent(rates.contentRate) : '',
    typeof rates?.domRate === 'number' ? percent(rates.domRate) : '',
    code(commit.slice(0, 8)),
  ]);
  const { page, diff } = iterationArtifacts(current);
  return [
    section(
      'What was compared',
      bullets(
        [
          `Baseline: ${baseline.kind}, ${code(baseline.source)}`,
          `Page: ${code(route)}${view.selector ? `, the element ${code(view.selector)}` : ''}`,
          `Scale: ${Number((view.scale ?? 1).toFixed(2))} image pixel(s) to a CSS pixel`,
          `Design rules: ${rules.map(code).join(', ') || 'none found'}`,
          `Steps taken: ${STEPS.map((step) => `step ${step}: ${countOf(design, step)}`).join(', ')}`,
        ].map(say),
      ),
    ),
    section(
      'Iterations',
      rows.length === 0
        ? say('The page was not measured.')
        : table(['Iteration', 'Step', 'Pixels', 'Content', 'DOM', 'Commit'], rows),
      say('The result says that the page passes its checks and that you accepted it. The rates say how close it is.'),
      ...[page, diff].map((name) => picture(name, name)),
    ),
  ];
}
