// Rates and the menu as plain text, for a terminal, a decision's evidence and an MCP client.

import type { Comparison, Difference, Region } from '../../browser/compare/comparison.ts';
import { countOf, type Design, MENU, type Rates, REFERENCE_RATES, STEPS } from './state.ts';

const BAR_LENGTH = 20;

export const percent = (rate: number) => `${rate.toFixed(1)}%`;

export function rateBar(rate: number): string {
  const filled = Math.floor((rate * BAR_LENGTH) / 100);
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_LENGTH - filled)} ${percent(rate).padStart(6)}`;
}

export function describeRates({ pixelRate, contentRate, domRate }: Rates, withReferences = false): string {
  const reference = (text: string) => (withReferences ? `  (reference: ${text})` : '');
  return [
    `Pixels   ${rateBar(pixelRate)}${reference(`${REFERENCE_RATES[1]}% for step 1, ${REFERENCE_RATES[2]}% for step 2`)}`,
    `Content  ${rateBar(contentRate)}`,
    ...(domRate === null ? [] : [`DOM      ${rateBar(domRate)}${reference(`${REFERENCE_RATES[3]}% for step 3`)}`]),
  ].join('\n');
}

export function describeStanding(design: Design): string {
  const { iterations, current, maxIterations, rules, uncommitted } = design;
  const { rates, problem } = iterations[current] ?? {};
  const history = iterations.map(
    ({ number, rates }) => `${number}: ${rates ? percent(rates.pixelRate) : 'not measured'}`,
  );
  return [
    `Iteration ${current}`,
    rates ? describeRates(rates, true) : `The page could not be measured. ${problem}`,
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

const describeElement = ({ name, role, text }: NonNullable<Region['element']>) =>
  `${name}${role && role !== 'box' ? ` (${role})` : ''}${text ? ` ${JSON.stringify(text.slice(0, 80))}` : ''}`;

const describeBox = ({ x, y, width, height }: Difference['box']) =>
  `${Math.round(width)} × ${Math.round(height)} at ${Math.round(x)}, ${Math.round(y)}`;

export function describeRegion(region: Region): string {
  const { element, expected, pixels } = region;
  const [found, wanted] = [element && describeElement(element), expected && describeElement(expected)];
  return `${describeBox(region)}, ${pixels} pixels${found ? `, on ${found}` : ''}${wanted && wanted !== found ? `; the baseline has ${wanted}` : ''}`;
}

export function describeDifference(difference: Difference): string {
  const changes = difference.changes.map(
    ({ property, expected, actual }) =>
      `${property}: expected ${JSON.stringify(expected)}, actual ${JSON.stringify(actual)}`,
  );
  return `${difference.kind}: ${describeElement(difference)}: ${changes.join('; ') || describeBox(difference.box)}`;
}

export const numbered = (lines: string[], most: number) =>
  [
    ...lines.slice(0, most).map((line, index) => `${index + 1}. ${line}`),
    ...(lines.length > most ? [`… and ${lines.length - most} more.`] : []),
  ].join('\n');

export const describeComparison = (comparison: Comparison) =>
  [
    describeRates(comparison),
    comparison.regions.length > 0 && `Regions that differ\n${numbered(comparison.regions.map(describeRegion), 10)}`,
    comparison.differences.length > 0 &&
      `Elements that differ\n${numbered(comparison.differences.map(describeDifference), 20)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
