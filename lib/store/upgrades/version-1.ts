// Version 1 had every field of every kind on the run, a task that was its own current attempt, and English sentences.

import { kindOf } from '../../kinds/index.ts';
import { recognise } from '../../messages/recognise.ts';
import { rowOf } from '../../rules/roles.ts';
import type { Stored } from '../../rules/stored.ts';

const NOT_RECORDED = {
  agent: null,
  conversation: null,
  startedAt: null,
  endedAt: null,
  usage: null,
  findings: null,
  outcome: null,
  cause: null,
  commit: null,
};

/** A copy with the sentences in these fields made into messages. */
const said = (record: Stored | null | undefined, ...fields: string[]) =>
  record && {
    ...record,
    ...Object.fromEntries(fields.filter((name) => name in record).map((name) => [name, recognise(record[name])])),
  };

const allSaid = (records: Stored[] | undefined, ...fields: string[]) => records?.map((one) => said(one, ...fields));

const QUOTED = ['diff', 'plan'];

/** Of a decision, or of the event that tells of one. */
const upgradeQuestion = (asked: Stored) => ({
  ...said(asked, 'question'),
  ...(asked.options && { options: allSaid(asked.options, 'label', 'disabled') }),
  ...(asked.evidence && {
    evidence: asked.evidence.map((one: Stored) => (QUOTED.includes(one.label) ? one : said(one, 'text'))),
  }),
  ...(asked.fallback && { fallback: said(asked.fallback, 'reason', 'undo') }),
});

function upgradeTask(task: Stored): Stored {
  const { attempts, session, hasWork, setAside, diff, isChanged, blocker, checked, findings, passed } = task;
  const { purpose, cue, beginsAttempt, lastAgent, worker, guest, complaints } = task;
  const { exams, disputed, ruling, discarded, testDiff, hasTests, status, reason, commit, endedAt } = task;
  const end = endedAt !== null && { outcome: commit ? 'landed' : 'stopped', cause: recognise(reason), commit, endedAt };
  return {
    ...said(task, 'reason', 'rolledBack', ...(rowOf({ role: task.role }).followsPlan ? [] : ['title'])),
    failures: allSaid(task.failures, 'summary'),
    notes: { next: task.note, all: task.notes, unread: task.unread },
    turn: { purpose, cue, beginsAttempt, agent: lastAgent, worker, guest, complaints },
    attempt: {
      ...NOT_RECORDED,
      ...{ session, hasWork, setAside, diff, isChanged, said: task.said, blocker, checked, findings, passed },
      ...end,
      number: attempts,
    },
    earlier: Array.from({ length: attempts - 1 }, (_, index) => ({ ...NOT_RECORDED, number: index + 1 })),
    exam: { failed: exams, disputed, ruling, discarded, diff: testDiff, hasTests },
    isOrphaned: status === 'skipped' && reason?.startsWith('It depends on'),
  };
}

export function fromVersion1(run: Stored): Stored {
  const { clockAt, workedMs, progressAt, wakeAt, granted, today, capGrant } = run;
  const { available, judges, pauses, starts, ownModels } = run;
  return {
    ...said(run, 'halt', 'stopped'),
    errors: allSaid(run.errors, 'message'),
    caveats: run.caveats.map(recognise),
    applied: said(run.applied, 'message'),
    tests: { ...said(run.tests, 'reason'), scenarios: allSaid(run.tests.scenarios, 'weakness') },
    own: kindOf(run).upgrade?.(run),
    clock: { at: clockAt, workedMs, progressAt, wakeAt },
    allowance: { granted, today, capGrant },
    agents: { available, judges, pauses, starts, ownModels },
    tasks: run.tasks.map(upgradeTask),
    decisions: run.decisions.map(upgradeQuestion),
  };
}

export function eventFromVersion1(event: Stored): Stored {
  if (event.type === 'agent' || event.type === 'note') return event;
  if (event.type === 'decision') return upgradeQuestion(event);
  return {
    ...said(event, 'reason', 'summary', 'message', 'text', 'problem'),
    ...(event.conflicts && { conflicts: event.conflicts.map(recognise) }),
  };
}
