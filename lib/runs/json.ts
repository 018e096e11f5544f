import { z } from 'zod';
import type { AttemptJson, DecisionJson, RunJson, TaskJson } from '../api/run.ts';
import { commonDecisionSchema, commonRunSchema } from '../api/run.ts';
import { testsJson } from '../api/tests.ts';
import { isPrepared } from '../engine/missing-folder.ts';
import { workRef } from '../git/refs.ts';
import { KIND_NAMES, KINDS, kindOf } from '../kinds/index.ts';
import { inWords, say, wordsOf } from '../messages/index.ts';
import type { Language, Message } from '../messages/message.ts';
import { activeForm } from '../plans/active-form.ts';
import { allowanceOf, BUDGET_UNITS } from '../rules/budget.ts';
import { checkRemarks, standingOf } from '../rules/checks.ts';
import { DECISION_KINDS, takesNote } from '../rules/decisions.ts';
import { isLeased } from '../rules/jobs.ts';
import { aboutLeftOut } from '../rules/left-out.ts';
import { closedFindingsOf, hasWorkToApply, shortfallsOf } from '../rules/result.ts';
import { isOver, isPlanned, plannedTasks } from '../rules/run.ts';
import { tasksHeedWords } from '../rules/settings.ts';
import type { AttemptRecord } from '../rules/state/attempt.ts';
import type { Decision } from '../rules/state/decision.ts';
import type { Run } from '../rules/state/run.ts';
import type { Task } from '../rules/state/task.ts';
import { ownSteps, workOf } from '../rules/task.ts';
import { contestJson } from './contest-json.ts';

export const decisionSchema = commonDecisionSchema.extend({
  kind: z.enum([...DECISION_KINDS, ...KINDS.flatMap(({ decisions }) => decisions)]),
});

export const runSchema: z.ZodType<RunJson> = commonRunSchema.extend({
  kind: z.enum(KIND_NAMES),
  decisions: z.array(decisionSchema),
  ...KINDS.reduce((shape, { views }) => Object.assign(shape, views.json.shape), {}),
});

const iso = (ms: number) => new Date(ms).toISOString();
const isoOrNull = (ms: number | null) => (ms === null ? null : iso(ms));

export function isSettled(run: Run): boolean {
  if (isOver(run)) return run.closed;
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

function titleOf({ entry, title }: Task): Message {
  if (!entry) return title;
  return entry.number > 0
    ? say.contest.entryTitle({ number: entry.number, title })
    : say.contest.tieBreakTitle({ title });
}

const taskJson = (run: Run, task: Task, language: Language): TaskJson => ({
  ...task,
  attempts: task.attempt.number,
  history: historyOf(run, task, language),
  title: wordsOf(titleOf(task), language),
  contest: contestJson(run, task, language),
  activeForm: activeForm(wordsOf(task.title, language)),
  steps: ownSteps(task),
  usageByRole: task.usageByRole ?? { [task.role]: task.usage },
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
  });

/** A run as the API and `--json` give it. The schema drops whatever is internal. */
export function runJson({ run, seq }: { run: Run; seq: number }, language: Language): RunJson {
  const { install, build, start } = run.project;
  const { course, views, followUp } = kindOf(run);
  return runSchema.parse({
    ...run,
    seq,
    tests: testsJson(run, views.evidence, language),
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
        halt: run.halt,
        applied: run.applied,
        shortfalls: isOver(run) ? shortfallsOf({ run, course }) : [],
        closedFindings: closedFindingsOf({ run, course }),
        remarks: checkRemarks(run),
      },
      language,
    ),
    startCommands: start && course.makesProject ? [install, build, start].filter((command) => command !== null) : [],
    checks: run.project.checks
      .filter(({ name, ok }) => name !== 'install' || !ok)
      .map((check) => ({
        command: check.command,
        source: check.source ?? null,
        standing: standingOf(run, check),
        failures: check.failures ?? [],
      })),
    followsUp: [],
    canApply: !run.applied?.ok && (course.makesProject ? isPrepared(run) : hasWorkToApply({ run, course })),
    canFollowUp: run.closed && isPrepared(run) && (!followUp || (run.applied?.ok ?? false)),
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
  } satisfies RunJson);
}
