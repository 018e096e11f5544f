// What a planner asks before it plans.

import { say } from '../../core/messages/index.ts';
import { oneLine } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import type { PlanQuestion } from '../../core/rules/jobs.ts';
import { MOST_OPTIONS, MOST_QUESTIONS } from '../../core/rules/plan-questions.ts';
import { asText, essenceOf, isRecord, Unreadable, valuesAt, valuesIn } from '../../project/plans/loose.ts';
import { MAX_TEXT } from './findings.ts';

const MAX_LENGTH = 300;
const MARKED = /\s*[([](?:default|recommended|기본값?|추천|권장)[)\]]/i;

const lineOf = (value: unknown) => oneLine(asText(value)).slice(0, MAX_LENGTH);

/** An option may be an object, whose key the default then names. */
function optionsOf(written: unknown): { label: string; key: string; isMarked: boolean }[] {
  const pairs = isRecord(written) ? Object.entries(written).map(([key, label]) => ({ key, label })) : written;
  return (Array.isArray(pairs) ? pairs : []).flatMap((option) => {
    const text = lineOf(isRecord(option) ? valuesAt(option, 'label text title name option value')[0] : option);
    const isMarked = MARKED.test(text) || valuesAt(option, 'default isdefault recommended').includes(true);
    const key = asText(valuesAt(option, 'key id value')[0]);
    return text ? { label: text.replace(MARKED, ''), key, isMarked } : [];
  });
}

function questionOf(written: unknown): PlanQuestion {
  const question = lineOf(isRecord(written) ? valuesAt(written, 'question text prompt title 질문')[0] : written);
  const options = optionsOf(valuesAt(written, 'options choices answers 선택지')[0]);
  if (!question || options.length < 2 || options.length > MOST_OPTIONS)
    throw new Unreadable(say.work.badQuestion({ question, most: MOST_OPTIONS }));
  const named = essenceOf(lineOf(valuesAt(written, 'default defaultoption recommended 기본값')[0]).replace(MARKED, ''));
  const ways: ((option: (typeof options)[number]) => boolean)[] = named
    ? [
        ({ label }) => essenceOf(label) === named,
        ({ key }) => essenceOf(key) === named,
        // A bare number could count from 0 or from 1.
        ({ label }) => !/^\d+$/.test(named) && essenceOf(label).startsWith(named),
      ]
    : [({ isMarked }) => isMarked];
  const [only] = ways.map((fits) => options.filter(fits)).find(({ length }) => length === 1) ?? [];
  if (!only) throw new Unreadable(say.work.noDefault({ question }));
  return { question, options: options.map(({ label }) => label), usual: options.indexOf(only) };
}

/** From the verdict file. Where they can't be read, `problem` says why. */
export function parseQuestions(source: string | null): { questions: PlanQuestion[]; problem: Message } {
  try {
    const values = /question|질문/i.test(source ?? '') ? valuesIn(source?.slice(0, 10 * MAX_TEXT) ?? '') : [];
    const lists = values.flatMap((value) =>
      Array.isArray(value) || valuesAt(value, 'options').length > 0 ? [value] : valuesAt(value, 'questions 질문'),
    );
    const written = lists.filter((list) => typeof list === 'object').flat();
    if (written.length > MOST_QUESTIONS) throw new Unreadable(say.work.tooManyQuestions({ most: MOST_QUESTIONS }));
    return { questions: written.map(questionOf), problem: '' };
  } catch (error) {
    if (error instanceof Unreadable) return { questions: [], problem: error.said };
    throw error;
  }
}
