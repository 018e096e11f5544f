// Version 1 had every field of every kind on the run, and a task that was its own current attempt. Its messages are
// English sentences, and stay as they are.
import type { Stored } from './stored.ts';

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

/** A task that was before the architect may have its findings only in the text of its failure. */
function findingsOf({ findings, purpose, failures }: Stored) {
  if (purpose !== 'judge_finding' || findings?.some(({ standing }: Stored) => standing)) return findings;
  const issue = failures.at(-1)?.detail ?? '';
  return [{ severity: 'major', security: false, file: null, line: null, issue, fix: '', standing: 'repeated' }];
}

function upgradeTask(task: Stored): Stored {
  const { attempts, session, hasWork, setAside, diff, isChanged, said, blocker, checked, passed } = task;
  const { purpose, cue, beginsAttempt, lastAgent, worker, guest, complaints } = task;
  const { exams, disputed, ruling, discarded, testDiff, hasTests, status, reason, commit, endedAt } = task;
  const end = endedAt !== null && { outcome: commit ? 'landed' : 'stopped', cause: reason, commit, endedAt };
  return {
    ...task,
    notes: { next: task.note, all: task.notes, unread: task.unread },
    turn: { purpose, cue, beginsAttempt, agent: lastAgent, worker, guest, complaints },
    attempt: {
      ...NOT_RECORDED,
      ...{ session, hasWork, setAside, diff, isChanged, said, blocker, checked, passed },
      ...end,
      findings: findingsOf(task),
      number: attempts,
    },
    earlier: Array.from({ length: attempts - 1 }, (_, index) => ({ ...NOT_RECORDED, number: index + 1 })),
    exam: { failed: exams, disputed, ruling, discarded, diff: testDiff, hasTests },
    isOrphaned: status === 'skipped' && reason?.startsWith('It depends on'),
  };
}

function ownStateOf({ kind = 'build', ...run }: Stored): Stored {
  const { corrections, followUp, plan, planEdit, healing } = run;
  return kind === 'build' ? { corrections, followUp, plan, planEdit, healing } : run[kind];
}

/** The tasks that a confirmation offers were looked up when it was answered. */
const upgradeDecision = ({ milestone }: Stored, decision: Stored) =>
  decision.kind === 'confirm_phase'
    ? { ...decision, offered: milestone.upcoming?.items.map(({ key }: Stored) => key) }
    : decision;

export function fromVersion1(run: Stored): Stored {
  const { clockAt, workedMs, progressAt, wakeAt, granted, today, capGrant } = run;
  const { available, judges, pauses, starts, ownModels } = run;
  return {
    ...run,
    own: ownStateOf(run),
    clock: { at: clockAt, workedMs, progressAt, wakeAt },
    allowance: { granted, today, capGrant },
    agents: { available, judges, pauses, starts, ownModels },
    tasks: run.tasks.map(upgradeTask),
    decisions: run.decisions.map((decision: Stored) => upgradeDecision(run, decision)),
  };
}
