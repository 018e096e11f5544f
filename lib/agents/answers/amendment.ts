import { asText, essenceOf, readableValuesIn, valuesAt } from '../../project/plans/loose.ts';
import { MAX_TEXT } from './findings.ts';

export const MAX_AMENDMENT = 2000;
const NOTHING = /^(true|false|no|none|nothing|na|null|notneeded|없음|)$/;

/** What a working role wrote to its verdict file against the plan. A file that can't be read has nothing against it. */
export function parseAmendment(source: string | null): string | undefined {
  const values = source && /amend/i.test(source) ? readableValuesIn(source.slice(0, 10 * MAX_TEXT)) : [];
  const text = asText(values.flatMap((value) => valuesAt(value, 'amend amendment amendments amendplan planamendment')));
  return NOTHING.test(essenceOf(text)) ? undefined : text.slice(0, MAX_AMENDMENT);
}
