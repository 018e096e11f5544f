// Version 1 had every field of every kind on the run, a task that was its own current attempt, and English sentences.

import { kindOf } from '../../kinds/index.ts';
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

function upgradeTask(task: Stored): Stored {
  const { attempts, session, hasWork, setAside, diff, isChanged, said, blocker, checked, findings, passed } = task;
  const { purpose, cue, beginsAttempt, lastAgent, worker, guest, complaints } = task;
  const { exams, disputed, ruling, discarded, testDiff, hasTests, status, reason, commit, endedAt } = task;
  const end = endedAt !== null && { outcome: commit ? 'landed' : 'stopped', cause: reason, commit, endedAt };
  return {
    ...task,
    notes: { next: task.note, all: task.notes, unread: task.unread },
    turn: { purpose, cue, beginsAttempt, agent: lastAgent, worker, guest, complaints },
    attempt: {
      ...NOT_RECORDED,
      ...{ session, hasWork, setAside, diff, isChanged, said, blocker, checked, findings, passed },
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
    ...run,
    own: kindOf(run).upgrade(run),
    clock: { at: clockAt, workedMs, progressAt, wakeAt },
    allowance: { granted, today, capGrant },
    agents: { available, judges, pauses, starts, ownModels },
    tasks: run.tasks.map(upgradeTask),
  };
}
