import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { hasLanded } from '../../lib/core/rules/outcome.ts';
import { requireEnded } from '../../lib/core/rules/require-ended.ts';
import { lineOf } from '../../lib/core/rules/run.ts';
import { agentNameSchema } from '../../lib/core/rules/settings.ts';
import { chooseEntry } from '../../lib/integrations/pulls/choose-entry.ts';
import { pullJson, resumeLine, stopLine } from '../../lib/integrations/pulls/control.ts';
import { followUp } from '../../lib/integrations/pulls/follow-up.ts';
import { mend } from '../../lib/integrations/pulls/mend.ts';
import { publishByHand } from '../../lib/integrations/pulls/publish.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { requireBranch } from '../../lib/service/runs/whereabouts.ts';
import { listPulls } from '../../lib/service/store/pulls.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { pullJsonSchema } from '../../lib/shared/api/pulls.ts';
import { descriptionSchema } from '../../lib/shared/api/request.ts';
import type { Routes } from '../../lib/shared/api/routes.ts';
import { runInFolder } from './kind-host.ts';

const followUpSchema = z.strictObject({
  description: descriptionSchema,
  agent: agentNameSchema.optional(),
  question: z.boolean().optional().describe('It is only to be answered, in a run of kind `ask`.'),
});

const ACTIONS = {
  stop: ["Stop working on the run's pull request. A run that is at work on it is cancelled.", stopLine],
  resume: ['Work on it again, with its rounds and its budget anew.', resumeLine],
} as const;

/** From a run to a pull request, and what follows. */
export function pullRoutes({ add, addRun }: Routes, engine: Engine): void {
  const { db } = engine;

  addRun(
    'POST /runs/{id}/push',
    { summary: "Push the run's branch and, on a forge that Zeus knows, open or update its pull request." },
    async ({ id }) => {
      const { run } = await getRun(db, id);
      requireEnded(run);
      if (!run.tasks.some(hasLanded)) throw new Problem(409, 'nothing_to_push', say.pull.nothingToPush);
      await requireBranch(engine, run);
      await publishByHand(engine, run);
    },
  );

  addRun(
    'POST /runs/{id}/follow-up',
    {
      summary:
        "Start a run that builds on this one's work, with its settings. It updates the same pull request, and waits its turn if that run is at work.",
      body: followUpSchema,
      statuses: [201],
    },
    async ({ id, body }) => followUp(engine, await runInFolder(engine, id), body),
  );

  addRun(
    'POST /runs/{id}/mend',
    {
      summary: "Start a run that makes this one's work go with the folder's newer commits, and then applies it.",
      body: followUpSchema.pick({ agent: true }),
      statuses: [201],
    },
    async ({ id, body }) => mend(engine, await runInFolder(engine, id), body.agent),
  );

  addRun(
    'POST /runs/{id}/tasks/{key}/choose',
    {
      summary: "Start a follow-up that puts the entry with this number in the place of a contest's winner.",
      body: z.strictObject({ entry: z.int() }),
      statuses: [201],
    },
    async ({ id, key, body }) => chooseEntry(engine, await runInFolder(engine, id), key, body.entry),
  );

  add(
    'GET /pulls',
    {
      summary: 'List the open pull requests, each with what it waits for.',
      answer: z.object({ pulls: z.array(pullJsonSchema) }),
    },
    async ({ language }) => ({
      pulls: (await listPulls(db, { status: 'open' })).map((one) => pullJson(one, language)),
    }),
  );

  for (const [action, [summary, act]] of Object.entries(ACTIONS)) {
    add(
      `POST /runs/{id}/pull/${action as keyof typeof ACTIONS}`,
      { summary, answer: pullJsonSchema },
      async (asked) => {
        const { run } = await getRun(db, asked.id);
        const read = async () => {
          const [found] = await listPulls(db, { line: lineOf(run) });
          if (!found) throw new Problem(409, 'no_pull_request', say.pull.none({ run: run.id }));
          return pullJson(found, asked.language);
        };
        await read();
        await act(engine, lineOf(run));
        return read();
      },
    );
  }
}
