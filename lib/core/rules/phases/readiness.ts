// Before anything is spent in the user's repository: does it install, and is there something to check with?

import { say } from '../../messages/index.ts';
import { lines, paragraphs } from '../../messages/message.ts';
import { aboutOldFailure, hasWorkingTests, workingChecks } from '../checks.ts';
import { stopEarly } from '../control.ts';
import { ask, STOP } from '../decisions.ts';
import { addJob } from '../draft.ts';
import type { JobResults } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
import { deliveredBy } from '../outcome.ts';
import { CONFIG_FILE } from '../paths.ts';
import { type CheckResult, PROPOSED, type Proposal, proposalSchema } from '../state/project.ts';
import { addTask } from '../tasks.ts';
import { takeBaseline } from './checks.ts';

export const PROPOSAL = '@checks';
const NOTHING: Proposal = { check: [] };

export function noteSurvey({ run }: Draft, { project, hasTests = false }: JobResults['survey']): void {
  run.project = project;
  run.readiness = { surveys: (run.readiness?.surveys ?? 0) + 1, hasTests };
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

function surveyAgain(draft: Draft): false {
  addJob(draft, 'survey');
  return false;
}

const outputOf = (checks: CheckResult[]) =>
  paragraphs(...checks.map(({ command, output }) => lines(`$ ${command}`, output)));

function mayGoOn(draft: Draft, { surveys, hasTests }: { surveys: number; hasTests: boolean }): boolean {
  const { run } = draft;
  const install = run.project.checks.find(
    ({ name, ok, isOfInstall }) => !ok && (name === 'install' || (isOfInstall && !hasWorkingTests(run))),
  );
  const isDoubtful =
    hasTests &&
    !run.config?.check &&
    !hasWorkingTests(run) &&
    workingChecks(run).every(({ provesLittle }) => provesLittle);
  const choice = install
    ? askAboutInstall(draft, install, surveys)
    : workingChecks(run).length === 0
      ? askAboutNoChecks(draft, isDoubtful)
      : isDoubtful
        ? 'propose'
        : 'go_on';
  if (choice === 'stop')
    stopEarly(draft, install ? say.ready.stoppedForInstall({ command: install.command }) : undefined);
  if (choice === 'try_again') return surveyAgain(draft);
  return choice === 'propose' ? propose(draft) : choice === 'go_on';
}

const askAboutInstall = (draft: Draft, install: CheckResult, surveys: number) =>
  ask(draft, {
    key: `install:${surveys}`,
    kind: 'install_failed',
    question: say.ready.askInstall({ command: install.command }),
    evidence: [{ label: 'error', text: outputOf([install]) }],
    options: [{ key: 'try_again', label: say.ready.tryAgain }, { key: 'go_on', label: say.ready.goOn }, STOP],
    fallback: { option: 'stop', reason: say.ready.whyStop, undo: say.ready.undoStop({ file: CONFIG_FILE }) },
  })?.option;

function askAboutNoChecks(draft: Draft, isDoubtful: boolean) {
  const blind = draft.run.project.checks.filter(({ ok }) => !ok);
  const undo = say.ready.undoGoOn({ file: CONFIG_FILE });
  return ask(draft, {
    key: 'no-checks',
    kind: 'no_checks',
    question: say.ready.askNoChecks,
    evidence:
      blind.length > 0 ? [{ label: 'error', text: paragraphs(...blind.map(aboutOldFailure), outputOf(blind)) }] : [],
    options: [{ key: 'go_on', label: say.ready.goOn }, { key: 'propose', label: say.ready.propose }, STOP],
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
  const task = draft.run.tasks.find(({ key }) => key === PROPOSAL);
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
  const choice = ask(draft, {
    key: 'confirm-checks',
    kind: 'confirm_checks',
    question: say.ready.askProposal({ commands: [proposed.install ?? [], proposed.check].flat().join('; ') }),
    evidence: [
      { label: 'tried', text: lines(proposed.install && say.ready.passes({ command: proposed.install }), ...tried) },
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
