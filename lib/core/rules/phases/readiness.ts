// Before anything is spent in the user's repository: does it install, and is there something to check with?

import { formatDuration } from '../../messages/amounts.ts';
import { say } from '../../messages/index.ts';
import { lines, type Message, paragraphs } from '../../messages/message.ts';
import { aboutOldFailure, awaitsBase, hasWorkingTests, workingChecks } from '../checks.ts';
import { stopEarly } from '../control.ts';
import { ask, STOP } from '../decisions.ts';
import { addJob } from '../draft.ts';
import { checkLimit } from '../environment.ts';
import type { JobResults } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
import { deliveredBy } from '../outcome.ts';
import { CONFIG_FILE } from '../paths.ts';
import { findTask } from '../run.ts';
import { type CheckResult, PROPOSED, type Proposal, proposalSchema } from '../state/project.ts';
import type { Run } from '../state/run.ts';
import { hasEnded } from '../state/statuses.ts';
import { addTask } from '../tasks.ts';
import { takeBaseline } from './checks.ts';
import { type Hindrance, hindranceOf } from './hindrances.ts';

export const PROPOSAL = '@checks';
const NOTHING: Proposal = { check: [] };

/** A check gets this many times as long as it took on the base, and one that has timed out there this many times its limit. */
const [ROOM, LONGER] = [3, 6];

function allowTime({ environment }: Run, ms: number): void {
  if (environment) environment.checkMs = Math.min(Math.max(environment.checkMs ?? 0, Math.ceil(ms)), 2_000_000_000);
}

export function noteSurvey(
  { run }: Draft,
  { project, hasTests = false, causes, hosts, slowestMs = 0 }: JobResults['survey'],
): void {
  run.project = project;
  run.readiness = { ...run.readiness, surveys: (run.readiness?.surveys ?? 0) + 1, hasTests, causes };
  if (run.environment) run.environment.hosts = hosts;
  allowTime(run, ROOM * slowestMs);
}

/** Takes the next step towards that. A run that has been stopped is not ready. */
export function isReady(draft: Draft): boolean {
  const { run } = draft;
  const { readiness } = run;
  if (readiness?.isSettled) return true;
  if (!readiness) return surveyAgain(draft);
  if (!(run.config?.proposed ? isConfirmed(draft, run.config.proposed) : mayGoOn(draft, readiness))) return false;
  readiness.isSettled = true;
  takeBaseline(draft, run.project);
  return true;
}

/** As `isReady`, for a kind whose survey may leave the checks for later. Its agents begin, and `settleBeside` does the rest. */
export function mayBegin(draft: Draft): boolean {
  const { project, readiness } = draft.run;
  if (!readiness || !project.unmeasured) return isReady(draft);
  readiness.isBeside = true;
  return true;
}

/** Measures the base while agents work, and asks what would have been asked before they began. */
export function settleBeside(draft: Draft): void {
  const { run } = draft;
  const isProposing = run.tasks.some((task) => task.key === PROPOSAL && !hasEnded(task));
  if (!awaitsBase(run) || isProposing || run.jobs.some(({ task }) => task === null)) return;
  if (run.project.unmeasured) surveyAgain(draft);
  else isReady(draft);
}

function surveyAgain(draft: Draft): false {
  addJob(draft, 'survey');
  return false;
}

const outputOf = (checks: CheckResult[]) =>
  paragraphs(...checks.map(({ command, output }) => lines(`$ ${command}`, output)));

const TRY_AGAIN = { key: 'try_again', label: say.ready.tryAgain };
const GO_ON = { key: 'go_on', label: say.ready.goOn };

function mayGoOn(draft: Draft, { surveys, hasTests }: { surveys: number; hasTests: boolean }): boolean {
  const { run } = draft;
  const expectsTests = hasTests && !run.config?.check;
  const hindrance = hindranceOf(run.project, expectsTests);
  if (!hindrance) return true;
  const [{ command = '' } = {}] = hindrance.checks;
  const choice = {
    check_timeout: () => askAboutTimeout(draft, hindrance, surveys),
    install_failed: () => askAboutInstall(draft, hindrance, surveys),
    red_base: () => askAboutRedBase(draft, hindrance, surveys, expectsTests),
    no_checks: () => askAboutNoChecks(draft, hindrance, expectsTests),
    no_tests: () => 'propose',
  }[hindrance.kind]();
  const reasons: Partial<Record<Hindrance['kind'], Message>> = {
    install_failed: say.ready.stoppedForInstall({ command }),
    check_timeout: say.ready.timesOut({ command }),
  };
  if (choice === 'stop') stopEarly(draft, reasons[hindrance.kind]);
  if (choice === 'wait') allowTime(run, LONGER * checkLimit(run));
  if (choice === 'try_again' || choice === 'wait') return surveyAgain(draft);
  return choice === 'propose' ? propose(draft) : choice === 'go_on';
}

const causesOf = ({ run }: Draft) =>
  run.readiness?.causes?.length ? [{ label: 'causes', text: lines(...run.readiness.causes) }] : [];

const askAboutInstall = (draft: Draft, { checks }: Hindrance, surveys: number) =>
  ask(draft, {
    key: `install:${surveys}`,
    kind: 'install_failed',
    question: say.ready.askInstall({ command: checks[0]?.command ?? '' }),
    evidence: [{ label: 'error', text: outputOf(checks.slice(0, 1)) }, ...causesOf(draft)],
    options: [TRY_AGAIN, GO_ON, { key: 'propose', label: say.ready.proposeSetup }, STOP],
    fallback: { option: 'stop', reason: say.ready.whyStop, undo: say.ready.undoStop({ file: CONFIG_FILE }) },
  })?.option;

/** A suite that does not end in the longer time either is taken to hang. */
function askAboutTimeout(draft: Draft, { checks }: Hindrance, surveys: number) {
  const { run } = draft;
  const key = `timeout:${surveys}`;
  const hasWaited = run.decisions.some((one) => one.kind === 'check_timeout' && one.key !== key);
  const [duration, longer] = [1, LONGER].map((times) => formatDuration(times * checkLimit(run)));
  return ask(draft, {
    key,
    kind: 'check_timeout',
    question: say.ready.askTimeout({ command: checks[0]?.command ?? '', duration: duration ?? '' }),
    evidence: [{ label: 'error', text: outputOf(checks) }, ...causesOf(draft)],
    options: [{ key: 'wait', label: say.ready.wait({ duration: longer ?? '' }) }, GO_ON, STOP],
    fallback: {
      ...(hasWaited ? { option: 'stop', reason: say.ready.whyStop } : { option: 'wait', reason: say.ready.whyWait }),
      undo: say.ready.undoGoOn({ file: CONFIG_FILE }),
    },
  })?.option;
}

function askAboutRedBase(draft: Draft, { checks }: Hindrance, surveys: number, expectsTests: boolean) {
  const { run } = draft;
  const undo = say.ready.undoRedBase;
  return ask(draft, {
    key: `red-base:${surveys}`,
    kind: 'red_base',
    question: say.ready.askRedBase({ cause: run.readiness?.causes?.[0] ?? say.ready.noCause }),
    evidence: [
      ...causesOf(draft),
      { label: 'error', text: paragraphs(...checks.map(aboutOldFailure), outputOf(checks)) },
    ],
    options: [
      { key: 'go_on', label: say.ready.goOnRed },
      TRY_AGAIN,
      { key: 'propose', label: say.ready.proposeSetup },
      STOP,
    ],
    fallback:
      expectsTests && !hasWorkingTests(run)
        ? { option: 'propose', reason: say.ready.whyProposeSetup, undo }
        : { option: 'go_on', reason: say.ready.whyGoOnRed, undo },
  })?.option;
}

function askAboutNoChecks(draft: Draft, { checks: blind }: Hindrance, isDoubtful: boolean) {
  const undo = say.ready.undoGoOn({ file: CONFIG_FILE });
  return ask(draft, {
    key: 'no-checks',
    kind: 'no_checks',
    question:
      blind.length > 0
        ? say.ready.askRedBase({ cause: draft.run.readiness?.causes?.[0] ?? say.ready.noCause })
        : say.ready.askNoChecks,
    evidence:
      blind.length > 0
        ? [...causesOf(draft), { label: 'error', text: paragraphs(...blind.map(aboutOldFailure), outputOf(blind)) }]
        : [],
    options: [GO_ON, { key: 'propose', label: say.ready.propose }, STOP],
    fallback: isDoubtful
      ? { option: 'propose', reason: say.ready.whyPropose, undo }
      : { option: 'go_on', reason: say.ready.whyGoOn, undo },
  })?.option;
}

function tryOut(draft: Draft, proposed: Proposal): false {
  draft.run.config = { ...draft.run.config, proposed };
  return surveyAgain(draft);
}

function propose(draft: Draft): boolean {
  const task = findTask(draft.run, PROPOSAL);
  if (!task)
    return !addTask(draft, { key: PROPOSAL, role: 'planner', title: say.ready.findChecks, spec: { type: 'document' } });
  const text = deliveredBy(task);
  const proposed = text ? proposalSchema.parse(JSON.parse(text)) : NOTHING;
  return proposed.check.length === 0 || tryOut(draft, proposed);
}

/** What has not worked is dropped before anybody is asked. */
function isConfirmed(draft: Draft, proposed: Proposal): boolean {
  const { run } = draft;
  if (proposed.check.length === 0) return true;
  const working = workingChecks(run).filter(({ source }) => source === PROPOSED);
  if (working.length < proposed.check.length)
    return tryOut(draft, working.length > 0 ? { ...proposed, check: working.map(({ command }) => command) } : NOTHING);
  const tried = working.map((check) =>
    check.ok ? say.ready.passes({ command: check.command }) : aboutOldFailure(check),
  );
  const given = [
    ...(proposed.setup ?? []).map((command) => say.ready.withSetup({ command })),
    ...(proposed.services ?? []).map((name) => say.ready.withService({ name })),
    ...Object.entries(proposed.env ?? {}).map(([name, value]) => say.ready.withVariable({ name, value })),
  ];
  const choice = ask(draft, {
    key: 'confirm-checks',
    kind: 'confirm_checks',
    question: say.ready.askProposal({
      commands: [proposed.install ?? [], proposed.setup ?? [], proposed.check].flat().join('; '),
    }),
    evidence: [
      {
        label: 'tried',
        text: lines(proposed.install && say.ready.passes({ command: proposed.install }), ...tried, ...given),
      },
    ],
    options: [
      { key: 'save', label: say.ready.save({ file: CONFIG_FILE }) },
      { key: 'use_once', label: say.ready.useOnce },
      { key: 'without', label: say.ready.without },
      STOP,
    ],
    fallback: { option: 'use_once', reason: say.ready.whyUse, undo: say.ready.undoGoOn({ file: CONFIG_FILE }) },
  })?.option;
  if (choice === 'stop') stopEarly(draft);
  if (choice === 'without') return tryOut(draft, NOTHING);
  if (choice === 'save') addJob(draft, 'save_checks');
  return choice === 'save' || choice === 'use_once';
}
