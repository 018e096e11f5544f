import { z } from 'zod';
import { agents } from '../../agents/adapters/index.ts';
import { inWords, say, wordsOf } from '../../core/messages/index.ts';
import type { Language, Message } from '../../core/messages/message.ts';
import { allowanceOf, BUDGET_UNITS } from '../../core/rules/budget.ts';
import { checkRemarks, standingOf } from '../../core/rules/checks.ts';
import { entryNumberOf } from '../../core/rules/contests/entries.ts';
import { DECISION_KINDS, takesNote } from '../../core/rules/decisions.ts';
import { refusalsOf } from '../../core/rules/environment.ts';
import type { StoredEvent } from '../../core/rules/events.ts';
import { isLeased } from '../../core/rules/jobs.ts';
import { phasesOf } from '../../core/rules/kind-rules.ts';
import { aboutLeftOut } from '../../core/rules/left-out.ts';
import { commitOf } from '../../core/rules/outcome.ts';
import { proposedAccess } from '../../core/rules/pages.ts';
import { closedFindingsOf, hasWorkToApply, judgedClaimsOf, shortfallsOf } from '../../core/rules/result.ts';
import { aboutRisk, risksOfRun } from '../../core/rules/risks.ts';
import { isPlanned, phaseStatusOf, plannedTasks } from '../../core/rules/run.ts';
import { tasksHeedWords } from '../../core/rules/settings.ts';
import type { AttemptRecord } from '../../core/rules/state/attempt.ts';
import type { Decision } from '../../core/rules/state/decision.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { isOver } from '../../core/rules/state/statuses.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { iso } from '../../core/rules/state/values.ts';
import { headlineOfRun, keepsBranch } from '../../core/rules/summary.ts';
import { isEditable } from '../../core/rules/takeover.ts';
import { askedKey, ownSteps, workOf } from '../../core/rules/task.ts';
import { contestantOf } from '../../core/rules/variants.ts';
import { KIND_NAMES, KINDS, kindOf } from '../../kinds/index.ts';
import type { DecisionJson, EventJson, RunJson } from '../../kinds/types.ts';
import { activeForm } from '../../project/plans/active-form.ts';
import type { AttemptJson, CommonRunJson, TaskJson } from '../../shared/api/run.ts';
import { commonDecisionSchema, commonRunSchema } from '../../shared/api/run.ts';
import { testsJson } from '../../shared/api/tests.ts';
import { reviewOf } from '../../shared/reports/review.ts';
import { projectOf } from '../../system/git/project.ts';
import { workRef } from '../../system/git/refs.ts';
import { quoted } from '../../system/processes/quoted.ts';
import { isPrepared } from '../engine/missing-folder.ts';
import { contestJson } from './contest-json.ts';

export const decisionSchema = commonDecisionSchema.extend({
  kind: z.enum([...DECISION_KINDS, ...KINDS.flatMap(({ decisions }) => decisions)]),
});

/** Agents' output, which is most events, has no message in it. */
export const eventJson = (event: StoredEvent, language: Language): EventJson =>
  event.type === 'agent' ? event : inWords(event, language);

export const runSchema = commonRunSchema.extend({
  kind: z.enum(KIND_NAMES),
  decisions: z.array(decisionSchema),
  ...KINDS.reduce((shape, { views }) => Object.assign(shape, views.json.shape), {}),
}) as z.ZodType<RunJson>;

const isoOrNull = (ms: number | null) => (ms === null ? null : iso(ms));

export function isSettled(run: Run): boolean {
  if (isOver(run)) return run.closed;
  if (run.tasks.some(({ takeover }) => takeover && !takeover.dir)) return false;
  return (run.status === 'paused' || run.status === 'waiting') && !run.jobs.some(isLeased);
}

const attemptJson = (attempt: AttemptRecord, language: Language, ref: string | null = null): AttemptJson => ({
  ...attempt,
  ref,
  cause: inWords(attempt.cause, language),
  diff: attempt.diffArtifact ?? null,
  checks: attempt.checked ?? [],
  leftOut: inWords(attempt.leftOut?.map(aboutLeftOut) ?? [], language),
  startedAt: isoOrNull(attempt.startedAt),
  endedAt: isoOrNull(attempt.endedAt),
});

function historyOf(run: Run, task: Task, language: Language): AttemptJson[] {
  const { earlier, attempt } = task;
  const ref = attempt.hasWork ? workRef(run, workOf(task)) : null;
  return [
    ...earlier.map((one) => attemptJson(one, language)),
    ...(attempt.number > 0 ? [attemptJson(attempt, language, ref)] : []),
  ];
}

function titleOf({ spec, title }: Task): Message {
  if (spec.type === 'entry') return say.contest.entryTitle({ number: spec.number, title });
  return spec.type === 'tie_break' ? say.contest.tieBreakTitle({ title }) : title;
}

/** A conversation can be resumed only in the folder where it began. */
function takeoverJson({ takeover: { dir } = {}, attempt: { session } }: Task): TaskJson['takeover'] {
  const words = session && session.cwd === dir && agents[session.agent].resumeCommand;
  return dir ? { dir, command: words ? [...words, session.id].map(quoted).join(' ') : null } : undefined;
}

const taskJson = (run: Run, task: Task, language: Language): TaskJson => ({
  ...task,
  attempts: task.attempt.number,
  history: historyOf(run, task, language),
  title: wordsOf(titleOf(task), language),
  contest: contestJson(run, task, language),
  activeForm: activeForm(wordsOf(task.title, language)),
  steps: ownSteps(task),
  commit: commitOf(task),
  canTakeOver: isEditable(task),
  takeover: takeoverJson(task),
  entry: contestantOf(task) && { of: askedKey(task), number: entryNumberOf(task) },
  wait: task.wait && { ...task.wait, until: isoOrNull('until' in task.wait ? task.wait.until : null) },
  agent: task.turn.agent,
  worker: task.turn.worker?.name ?? null,
  reason:
    task.status === 'completed'
      ? null
      : inWords(task.reason ?? task.attempt.blocker ?? task.failures.at(-1)?.summary ?? null, language),
  startedAt: isoOrNull(task.startedAt),
  endedAt: isoOrNull(task.endedAt),
});

export const decisionJson = (run: Run, decision: Decision, language: Language): DecisionJson =>
  decisionSchema.parse({
    ...inWords(decision, language),
    takesNote: takesNote(run, decision),
    default: decision.fallback?.option ?? null,
    answer: decision.answer && { ...decision.answer, at: iso(decision.answer.at) },
  }) as DecisionJson;

/** A run as the API and `--json` give it. The schema drops whatever is internal. */
export function runJson({ run, seq }: { run: Run; seq: number }, language: Language): RunJson {
  const { install, build, start } = run.project;
  const { rules, views, followUp, verifiedWork } = kindOf(run);
  const verified = verifiedWork?.(run);
  const review = reviewOf({ run, rules }, views);
  const canFollow = followUp ? run.closed && (run.applied?.ok ?? false) : isPrepared(run) || !isOver(run);
  return runSchema.parse({
    ...run,
    seq,
    phases: Object.fromEntries(
      phasesOf(rules).map(([phase, { title }]) => [
        phase,
        { title: wordsOf(title, language), status: phaseStatusOf(run, phase) },
      ]),
    ),
    tests: testsJson(run, views.evidence, language),
    childUsage: run.childUsage ?? {},
    agent: run.settings.agent,
    oversight: run.settings.oversight,
    layers: run.settings.layers ?? false,
    takesNotes: tasksHeedWords(run.settings),
    budget: Object.fromEntries(BUDGET_UNITS.map((unit) => [unit, allowanceOf(run, unit)])),
    tasks: plannedTasks(run).map((task) => taskJson(run, task, language)),
    workflowTasks: run.tasks.filter((task) => !isPlanned(task)).map((task) => taskJson(run, task, language)),
    decisions: run.decisions.map((decision) => decisionJson(run, decision, language)),
    ...inWords(
      {
        errors: run.errors,
        review: review && { ...review, top: projectOf(run).repo, access: proposedAccess(run) },
        halt: run.halt,
        applied: run.applied,
        headline: isOver(run) ? headlineOfRun({ run, rules }) : null,
        shortfalls: isOver(run) ? shortfallsOf({ run, rules }) : [],
        closedFindings: closedFindingsOf({ run, rules }),
        remarks: [...judgedClaimsOf({ run, rules }), ...checkRemarks(run)],
        refused: refusalsOf(run.environment?.refused),
        risks: risksOfRun({ run, rules }).map((risk) => ({ ...risk, text: aboutRisk(risk) })),
      },
      language,
    ),
    startCommands:
      start && rules.folder === 'created' ? [install, build, start].filter((command) => command !== null) : [],
    checks: run.project.checks
      .filter(({ name, ok }) => name !== 'install' || !ok)
      .map((check) => ({
        command: check.command,
        source: check.source ?? null,
        standing: standingOf(run, check),
        failures: check.failures ?? [],
      })),
    shownBranch: verified ? verified.branch : !isOver(run) || keepsBranch({ run, rules }) ? run.branch : null,
    followsUp: [],
    canApply: !run.applied?.ok && (rules.folder === 'created' ? isPrepared(run) : hasWorkToApply({ run, rules })),
    canMend: run.closed && (run.applied?.canMend ?? false),
    canPush: !run.hasUncommitted,
    canFollowUp: verified ? run.closed && verified.pull === null : canFollow,
    waitsFor: run.waitsFor ?? null,
    canStart: start !== null,
    atWork: run.jobs
      .filter(isLeased)
      .flatMap(({ task, doing }) => (doing ? { ...doing, task, since: iso(doing.since) } : [])),
    pushed: run.pushed ?? null,
    adoptedFrom: run.adopted?.phase ?? null,
    settled: isSettled(run),
    startedAt: iso(run.startedAt),
    finishedAt: isOver(run) ? isoOrNull(run.finishedAt) : null,
    ...views.json.of(run, language),
  } satisfies CommonRunJson);
}
