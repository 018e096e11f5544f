// A planner may put a few questions before it plans. Each is a decision, and they are open together.

import { english, say } from '../messages/index.ts';
import { ask, openDecisions } from './decisions.ts';
import type { TurnResult } from './jobs.ts';
import type { Draft } from './kind-rules.ts';
import type { Decision } from './state/decision.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';
import { holdTask, queueTurn } from './tasks.ts';
import { specAs } from './variants.ts';

export const MOST_QUESTIONS = 5;
export const MOST_OPTIONS = 6;

export const isPlanQuestion = ({ kind }: Pick<Decision, 'kind'>) => kind === 'plan_question';

/** Each answered question with its answer in words, and whether a person gave that. */
export const planAnswers = ({ decisions }: Run) =>
  decisions.filter(isPlanQuestion).flatMap(({ question, options, answer }) => {
    if (!answer) return [];
    const { label = '', needsNote } = options.find(({ key }) => key === answer.option) ?? {};
    const said = [needsNote ? '' : english(label), answer.note.trim()].filter(Boolean).join('. ');
    return { question: english(question), said, isOfUser: answer.by === 'user' };
  });

/** Returns whether the planner is to have another turn. It needs none if it has planned on defaults that now stand. */
export function putQuestions(draft: Draft, task: Task, { questions = [], failure }: TurnResult): boolean {
  const spec = specAs(task, 'plan');
  if (!spec?.mayAsk || questions.length === 0) return false;
  spec.mayAsk = false;
  for (const [index, { question, options, usual }] of questions.entries())
    ask(draft, {
      key: `question:${task.key}:${index}`,
      kind: 'plan_question',
      task: task.key,
      question,
      options: [
        ...options.map((label, place) => ({ key: String(place + 1), label })),
        { key: 'other', label: say.task.ownAnswer, needsNote: true },
      ],
      fallback: { option: String(usual + 1), reason: say.task.whyDefault, undo: say.task.undoDefault },
    });
  if (draft.run.settings.oversight === 'auto' && !failure) return false;
  awaitAnswers(draft, task);
  return true;
}

export function awaitAnswers(draft: Draft, task: Task): void {
  const open = openDecisions(draft.run).find(isPlanQuestion);
  if (open) return holdTask(draft, task, { kind: 'decision', key: open.key });
  const answers = planAnswers(draft.run).map(({ question, said }) => `- ${question} → ${said}`);
  task.notes.next = `Your questions are settled as follows. Ask no more, and write the plan.\n\n${answers.join('\n')}`;
  Object.assign(task.turn, { complaints: undefined });
  queueTurn(draft, task, { cue: 'continue' });
}
