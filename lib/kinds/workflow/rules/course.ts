import { say } from '../../../messages/index.ts';
import type { Message } from '../../../messages/message.ts';
import type { Course } from '../../../rules/course.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, notePrepared, stepOf } from '../../../rules/draft.ts';
import { CONFIG_FILE, DOCS, isIn, PROPOSAL_FILE } from '../../../rules/paths.ts';
import { judgeByChecks } from '../../../rules/phases/checks.ts';
import { parsing } from '../../../rules/phases/parsing.ts';
import { isReady, noteSurvey, PROPOSAL } from '../../../rules/phases/readiness.ts';
import { report, skipToReport } from '../../../rules/phases/report.ts';
import type { Phase } from '../../../rules/run.ts';
import { isHalted } from '../../../rules/schedule.ts';
import type { Run } from '../../../rules/state/run.ts';
import { changesCode } from '../definition/schema.ts';
import { workflowSays } from '../messages/index.ts';
import { entriesOf, flowOf, isOpen, spotsOf } from '../state.ts';
import { childStarted, childStopped } from './children.ts';
import { landingsOf, nextCommand, placeCommands } from './commands.ts';
import { fail } from './items.ts';
import { advanceSteps, cancelSteps, nextDeadline } from './steps.ts';
import { takenUp } from './tasks.ts';

/** Whatever no step may change needs no checks, and so starts at once. */
function planning(draft: Draft): void {
  const { run } = draft;
  if (run.stopped) {
    cancelSteps(draft, run.stopped);
    endPhase(draft, 'failed');
    return skipToReport(draft, run.stopped);
  }
  if (stepOf(draft) === null) {
    goToStep(draft, 'checks');
    return addJob(draft, 'prepare');
  }
  if (flowOf(run).definition.steps.some(changesCode) && !isReady(draft)) return;
  endPhase(draft, 'completed');
  beginPhase(draft, 'implementation');
}

/** The steps that keep the run from SUCCESS. */
const lacking = (run: Run) =>
  entriesOf(run).filter(
    ({ step, progress: { status } }) => status === 'cancelled' || (status === 'failed' && !step.mayFail),
  );

function implementation(draft: Draft): void {
  const { run } = draft;
  if (flowOf(run).progress.some(isOpen)) return;
  endPhase(draft, lacking(run).length > 0 ? 'failed' : 'completed');
  if (landingsOf(run) === 0) skipToReport(draft, workflowSays.nothingChanged);
  else beginPhase(draft, 'testing');
}

const testing = (draft: Draft) => judgeByChecks(draft, workflowSays.noChecks({ configFile: CONFIG_FILE }));

const phases: Record<Phase, (draft: Draft) => void> = { parsing, planning, implementation, testing, report };

function meanwhile(draft: Draft): void {
  const { run } = draft;
  if (run.phase !== 'implementation' || isHalted(run)) return;
  if (run.stopped) return cancelSteps(draft, run.stopped);
  advanceSteps(draft);
  placeCommands(draft);
}

/** The job is gone by now, which is how its item is known. */
function jobFailed({ run }: Draft, cause: Message): void {
  for (const { item } of spotsOf(run)) if (item.job && !run.jobs.some(({ id }) => id === item.job)) fail(item, cause);
}

export const mayChange = (path: string) => !isIn(DOCS, path) && path !== CONFIG_FILE;

export const course: Course = {
  makesProject: false,
  ownsPlan: false,
  startsApp: false,
  sharesFolder: true,
  next: (draft) => phases[draft.run.phase](draft),
  meanwhile,
  wakeAt: nextDeadline,
  done: { prepare: notePrepared, survey: noteSurvey, take_up: takenUp, child: childStopped },
  failed: { command: jobFailed, local_command: jobFailed, child: jobFailed },
  signals: {
    next_command: (draft, signal) => nextCommand(draft, signal, () => advanceSteps(draft)),
    child_started: childStarted,
  },
  mayChange: (_run, task, path) =>
    task.key === PROPOSAL ? path === PROPOSAL_FILE : task.joins !== undefined || mayChange(path),
  // The steps behind a task have taken its end as final.
  isPastTasks: () => true,
  isAccepted: (run) => lacking(run).length === 0,
  hasNothingToTest: (run) => landingsOf(run) === 0,
  shortfalls: (run) =>
    lacking(run).map(({ step, progress }) =>
      workflowSays.stepLacks({ step: step.id, reason: progress.reason ?? say.run.stopped }),
    ),
};
