import { oneLine } from '../../core/messages/markdown.ts';
import { MOST_PER_TASK } from '../../core/rules/lessons.ts';
import { asText, essenceOf, isRecord, readableValuesIn, valuesAt } from '../../project/plans/loose.ts';
import { MAX_TEXT } from './findings.ts';

const NOTHING = /^(none|nothing|na|null|false|없음|)$/;

const NAMES = 'lessons lesson lessonslearned lessonslearnt 교훈';

const valuesWithLessons = (source: string) =>
  /lesson|교훈/i.test(source) ? readableValuesIn(source.slice(0, 20 * MAX_TEXT)) : [];

/** What any role wrote down for later work. */
export const parseLessons = (source: string): string[] =>
  valuesWithLessons(source)
    .flatMap((value) => valuesAt(value, NAMES))
    .flatMap((written) => (typeof written === 'string' ? written.split(/\n\s*[-*•] /) : written))
    .map((one) =>
      oneLine(asText(isRecord(one) ? valuesAt(one, 'text lesson description')[0] : one)).replace(/^[-*•] /, ''),
    )
    .filter((text) => !NOTHING.test(essenceOf(text)))
    .slice(0, MOST_PER_TASK);

/** As the file of a judge that gives its verdict as a structured answer. */
export function hasOnlyLessons(source: string): boolean {
  const values = valuesWithLessons(source);
  return (
    values.length > 0 &&
    values.every(
      (value) => isRecord(value) && Object.keys(value).every((key) => NAMES.split(' ').includes(essenceOf(key))),
    )
  );
}
