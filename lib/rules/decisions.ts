import { type Draft, Refusal } from './draft.ts';
import type { Decision } from './run.ts';

type Question = Pick<Decision, 'key' | 'kind' | 'question' | 'options' | 'fallback'> &
  Partial<Pick<Decision, 'task' | 'evidence'>>;

/** The answer to a question, or null while it is open. The first call opens it; under `auto` that also answers it. */
export function ask(draft: Draft, question: Question): Decision['answer'] {
  const { run, now } = draft;
  const earlier = run.decisions.find((decision) => decision.key === question.key);
  if (earlier) return earlier.answer;
  const decision: Decision = {
    id: `${run.id}-d${run.decisions.length + 1}`,
    task: null,
    evidence: [],
    ...question,
    status: 'open',
    answer: null,
    openedAt: now,
  };
  run.decisions.push(decision);
  if (run.settings.oversight === 'auto' && decision.fallback) {
    decision.status = 'answered';
    decision.answer = { option: decision.fallback.option, note: '', by: 'auto', at: now };
  }
  announce(draft, decision);
  return decision.answer;
}

export function answer(draft: Draft, id: string, option: string, note: string): void {
  const decision = draft.run.decisions.find((candidate) => candidate.id === id);
  if (decision?.status !== 'open') {
    throw new Refusal(
      decision?.answer
        ? `This decision was already answered with "${decision.answer.option}".`
        : 'This decision is no longer open.',
    );
  }
  const keys = decision.options.map(({ key }) => key);
  if (!keys.includes(option)) throw new Refusal(`"${option}" is not an option. Choose ${keys.join(', ')}.`, 'invalid');
  decision.status = 'answered';
  decision.answer = { option, note, by: 'user', at: draft.now };
  announce(draft, decision);
}

export const openDecisions = (run: { decisions: Decision[] }) =>
  run.decisions.filter(({ status }) => status === 'open');

export function withdrawDecisions({ run }: Draft): void {
  for (const decision of openDecisions(run)) decision.status = 'withdrawn';
}

function announce({ events }: Draft, { id, question, answer }: Decision): void {
  events.push({ type: 'decision', decision: id, question, answer: answer?.option ?? null, by: answer?.by ?? null });
}
