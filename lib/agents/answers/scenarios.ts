// How an author says that its change is reached in the app: a seed, a sign-in and scenarios.

import { say } from '../../core/messages/index.ts';
import { oneLine } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import { scriptProblem, signInProblem, stepLines, stepsOf } from '../../core/rules/page-steps.ts';
import type { PageScenario } from '../../core/rules/state/pages.ts';
import type { Declared } from '../../core/rules/state/proof.ts';
import { actsOutside } from '../../project/checks/scripts/outside.ts';
import { asText, essenceOf, isRecord, Unreadable, valuesAt, valuesIn } from '../../project/plans/loose.ts';

const [MOST_SCENARIOS, MAX_TITLE, MAX_SEED] = [4, 200, 10_000];

type Shown = Pick<Declared, 'seed' | 'signIn' | 'scenarios'>;

const linesIn = (values: unknown[]) =>
  stepLines(values.flat().flatMap((one) => (one === null ? [] : typeof one === 'string' ? one : JSON.stringify(one))));

function refuse(problem: Message | null | false): void {
  if (problem) throw new Unreadable(problem);
}

function scenarioOf(written: unknown): PageScenario {
  const title = oneLine(asText(valuesAt(written, 'title name')[0])).slice(0, MAX_TITLE);
  const steps = linesIn(valuesAt(written, 'steps'));
  refuse((!title || steps.length === 0) && say.pages.badScenario);
  refuse(scriptProblem(steps));
  return { title, steps: stepsOf(steps)[0]?.action === 'open' ? steps : ['open /', ...steps] };
}

function read(source: string): Shown {
  const records = valuesIn(source).filter(isRecord);
  const all = (names: string) => records.flatMap((record) => valuesAt(record, names));
  const seed = all('seed')
    .flat()
    .map((one) => asText(one).trim())
    .filter(Boolean)
    .join(' && ');
  const signIn = linesIn(all('signin login').slice(0, 1));
  const [listed] = all('scenarios scenario');
  const scenarios = listed ? [listed].flat().map(scenarioOf) : undefined;
  const titles = new Set(scenarios?.map(({ title }) => essenceOf(title)));
  refuse(titles.size < (scenarios?.length ?? 0) && say.pages.badScenario);
  refuse(titles.size > MOST_SCENARIOS && say.pages.tooManyScenarios({ most: MOST_SCENARIOS }));
  refuse(signIn.length > 0 && signInProblem(signIn));
  refuse(seed.length > MAX_SEED && say.field.tooLong({ field: '"seed"', limit: MAX_SEED }));
  refuse(Boolean(seed) && actsOutside(seed) && say.ready.proposalActsOutside({ command: seed }));
  return { ...(seed && { seed }), ...(signIn.length > 0 && { signIn }), ...(scenarios && { scenarios }) };
}

/** It has only the fields that were given, so that a later turn need not repeat the others. */
export function parseShown(source: string | null): { shown: Shown; problem?: Message } {
  try {
    return { shown: source && /\b(scenarios?|seed|sign[-_ ]?in|login)["']?\s*:/i.test(source) ? read(source) : {} };
  } catch (error) {
    if (error instanceof Unreadable) return { shown: {}, problem: error.said };
    throw error;
  }
}
