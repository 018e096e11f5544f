// A run's tests and evidence as the API gives them.

import { z } from 'zod';
import { inWords } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import type { Evidence } from '../../core/rules/evidence.ts';
import { landingOf } from '../../core/rules/outcome.ts';
import { DOUBTS, proofSchema, STRENGTHS } from '../../core/rules/state/proof.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { SCENARIO_STATUSES, VERDICTS } from '../../core/rules/state/statuses.ts';

const text = z.string().nullable();
const artifact = text.default(null).describe("An artifact's name.");
const lines = z.array(z.string()).default([]);

const scenarioSchema = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(SCENARIO_STATUSES),
  error: text,
  screenshot: artifact,
  tests: lines,
  flaky: z.boolean().describe('It passed only on a second try.'),
  weakness: text.default(null).describe('Why one of its tests proves nothing.'),
  faults: lines.describe('Uncaught page errors and 5xx responses.'),
  requests: lines,
  trace: artifact,
  snapshot: artifact,
});

export const testsJsonSchema = z.object({
  verdict: z.enum(VERDICTS),
  by: z.enum(['browser', 'checks']).describe("What is counted: scenarios, or the project's check commands."),
  passed: z.int(),
  total: z.int(),
  failedBefore: z.int().default(0).describe('The checks that show only failures from before the run.'),
  healerLoops: z.int(),
  scenarios: z.array(scenarioSchema),
  serverLog: artifact,
  evidence: z.array(
    z.object({
      feature: z.string(),
      strength: z.enum(STRENGTHS),
      by: z.array(z.string()),
      doubts: z.array(z.object({ doubt: z.enum(DOUBTS), scenario: text })),
      task: text.default(null).describe('The task that this is a claim of.'),
      tests: lines.describe('The tests that prove the claim, or else those that were meant to.'),
      proof: proofSchema
        .omit({ claims: true, unclaimed: true, details: true })
        .nullable()
        .default(null)
        .describe("What the task's tests don't notice. It stands in the last of the task's rows."),
      isRefactoring: z.boolean().default(false),
      isPlayed: z.boolean().default(false).describe('Its `tests` are scenarios that Zeus has played in a browser.'),
      isJudgement: z.boolean().default(false).describe("It is a model's judgement, and nothing that Zeus measured."),
    }),
  ),
  changes: z
    .array(z.object({ task: z.string(), ruling: text, diff: z.string(), discarded: lines, rolledBack: text }))
    .describe('What tasks did, or tried to do, to tests that were there before; and repairs that were undone.'),
});

export type ScenarioJson = z.infer<typeof scenarioSchema>;

export function testsJson(run: Run, evidenceOf: (run: Run) => Evidence[], language: Language) {
  const { tests, tasks, phase } = run;
  return testsJsonSchema.parse({
    ...tests,
    scenarios: tests.scenarios.map((scenario) => ({
      ...inWords(scenario, language),
      flaky: scenario.isFlaky ?? false,
    })),
    serverLog: tests.log,
    evidence: tests.scenarios.length > 0 || phase === 'report' ? inWords(evidenceOf(run), language) : [],
    changes: tasks
      .map((task) => ({ ...task, rolledBack: landingOf(task)?.rolledBack }))
      .filter(({ rolledBack, testGuard: { diff: testDiff, discarded } }) => testDiff || discarded || rolledBack)
      .map(({ key, rolledBack = null, testGuard: { ruling, diff: testDiff = '', discarded } }) => {
        return {
          task: key,
          ruling: ruling?.notes ?? null,
          diff: testDiff,
          discarded,
          rolledBack: inWords(rolledBack, language),
        };
      }),
  } satisfies z.input<typeof testsJsonSchema>);
}
