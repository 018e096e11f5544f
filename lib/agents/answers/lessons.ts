import { oneLine } from '../../messages/markdown.ts';
import { asText, essenceOf, isRecord, Unreadable, valuesAt, valuesIn } from '../../plans/loose.ts';
import { MOST_PER_TASK } from '../../rules/lessons.ts';
import { MAX_TEXT } from './findings.ts';

const NOTHING = /^(none|nothing|na|null|false|없음|)$/;

/** What any role wrote down for later work. They are optional, so what can't be read is passed over. */
export function parseLessons(source: string): string[] {
  try {
    const values = /lesson|교훈/i.test(source) ? valuesIn(source.slice(0, 20 * MAX_TEXT)) : [];
    return values
      .flatMap((value) => valuesAt(value, 'lessons lesson lessonslearned lessonslearnt 교훈'))
      .flatMap((written) => (typeof written === 'string' ? written.split(/\n\s*[-*•] /) : written))
      .map((one) =>
        oneLine(asText(isRecord(one) ? valuesAt(one, 'text lesson description')[0] : one)).replace(/^[-*•] /, ''),
      )
      .filter((text) => !NOTHING.test(essenceOf(text)))
      .slice(0, MOST_PER_TASK);
  } catch (error) {
    if (error instanceof Unreadable) return [];
    throw error;
  }
}
