// Rates and the menu as plain text, for a terminal, a decision's evidence and an MCP client.

import { describeRates, percent } from '../../browser/compare/wording.ts';
import type { OwnFacts } from '../../reports/wording.ts';
import type { Design } from './schema.ts';
import { countOf, MENU, REFERENCE_RATES, STEPS } from './state.ts';

export function describeStanding(design: Design): string {
  const { iterations, current, maxIterations, rules, uncommitted } = design;
  const { rates, problem } = iterations[current] ?? {};
  const history = iterations.map(
    ({ number, rates }) => `${number}: ${rates ? percent(rates.pixelRate) : 'not measured'}`,
  );
  return [
    `Iteration ${current}`,
    rates
      ? describeRates(rates, {
          pixels: `${REFERENCE_RATES[1]}% for step 1, ${REFERENCE_RATES[2]}% for step 2`,
          dom: `${REFERENCE_RATES[3]}% for step 3`,
        })
      : `The page could not be measured. ${problem}`,
    `Steps taken: ${STEPS.map((step) => `${step}: ${countOf(design, step)} of ${maxIterations}`).join(', ')}`,
    ...(iterations.length > 1 ? [`Pixel rate by iteration: ${history.join(', ')}`] : []),
    `Design rules: ${rules.join(', ') || 'none found'}`,
    ...(uncommitted.length > 0 ? [`Not seen, because they are not committed: ${uncommitted.join(', ')}`] : []),
  ].join('\n');
}

export const describeMenu = (options: { key: string; label: string; alias?: string; disabled?: string }[] = MENU) =>
  options
    .map(
      ({ key, label, alias, disabled }) =>
        `  [${key}] ${label}${alias ? ` (${alias})` : ''}${disabled ? ` — not available: ${disabled}` : ''}`,
    )
    .join('\n');

export const designFacts: OwnFacts = {
  measured({ iteration, rates, problem }) {
    const dom = typeof rates?.domRate === 'number' ? `, DOM ${percent(rates.domRate)}` : '';
    const outcome = rates && `pixels ${percent(rates.pixelRate)}, content ${percent(rates.contentRate)}${dom}`;
    return [`Iteration ${iteration}: ${outcome ?? `not measured. ${problem}`}`];
  },
  restored: ({ iteration }) => [`Back at iteration ${iteration}`],
};
