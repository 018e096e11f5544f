// Where one entry's tests fail on another, either may be wrong. The architect says which, and under `ask` a person does.

import { say } from '../../messages/index.ts';
import { ask } from '../decisions.ts';
import type { Judgement } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
import { hasJudge } from '../run.ts';
import type { Dispute } from '../state/contest.ts';
import type { Task } from '../state/task.ts';
import { holdTask, queueTurn } from '../tasks.ts';

/** Each costs an agent call. Any further dispute counts as unruled. */
const MOST_RULED = { ofEntries: 6, ofTieBreak: 3 };

function disputesOf({ contest }: Task): Dispute[] {
  const all = contest?.grid?.disputes ?? [];
  const late = all.filter(({ author }) => author === contest?.tieBreak?.task);
  return [
    ...all.filter((one) => !late.includes(one)).slice(0, MOST_RULED.ofEntries),
    ...late.slice(0, MOST_RULED.ofTieBreak),
  ];
}

export const openDispute = (task: Task) => disputesOf(task).find(({ ruling }) => !ruling);

export function disputeJudged(draft: Draft, task: Task, judgement: Judgement | null): void {
  const { fault, notes = '' } = judgement && 'verdict' in judgement ? judgement : {};
  const ruling = { isSound: fault && fault === 'code', notes, by: 'architect' };
  Object.assign(openDispute(task) ?? {}, { ruling });
  Object.assign(task.turn, { purpose: 'work', complaints: undefined, guest: undefined });
  holdTask(draft, task, { kind: 'contest' });
}

/** Returns whether it is answered. */
function askPerson(draft: Draft, task: Task, dispute: Dispute, index: number): boolean {
  const { tests, diff, output, ruling } = dispute;
  const evidence = [
    { label: 'error', text: output },
    { label: 'tests', text: diff },
    { label: 'ruling', text: ruling?.notes ?? '' },
  ];
  const answer = ask(draft, {
    key: `dispute:${task.contest?.entries[0]}:${index}`,
    kind: 'contest_test',
    task: task.key,
    question: say.contest.askTest({ task: task.key, tests: tests.slice(0, 3).join('; ') }),
    evidence: evidence.filter(({ text }) => text),
    options: [
      { key: 'sound', label: say.contest.testIsRight },
      { key: 'wrong', label: say.contest.testIsWrong },
    ],
    fallback:
      ruling?.isSound === undefined
        ? null
        : { option: ruling.isSound ? 'sound' : 'wrong', reason: say.contest.architectRuled, undo: say.contest.undo },
  });
  if (answer && ruling?.by !== 'user') {
    const isSound = answer.option === 'sound';
    dispute.ruling = { isSound, notes: answer.note || (isSound === ruling?.isSound ? ruling.notes : ''), by: 'user' };
  }
  return answer !== null;
}

/** Takes the next step towards the rulings. Returns whether there is none left to wait for. */
export function areRulingsIn(draft: Draft, task: Task): boolean {
  if (openDispute(task) && hasJudge(draft.run, task, 'judge_entry')) {
    queueTurn(draft, task, { purpose: 'judge_entry' });
    return false;
  }
  const asked = draft.run.settings.oversight === 'ask' ? disputesOf(task) : [];
  return asked.map((dispute, index) => askPerson(draft, task, dispute, index)).every(Boolean);
}
