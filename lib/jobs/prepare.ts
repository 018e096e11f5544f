import { detectAgents } from '../agents/index.ts';
import { findCommit } from '../git/git.ts';
import { FIRST_COMMIT, landedTasks, landingMessage, markOf } from '../git/refs.ts';
import { ensureBranch, ensureRepository } from '../git/repository.ts';
import { staysHome } from '../rules/dispatch/needs.ts';
import type { Prepared } from '../rules/jobs.ts';
import { type AgentName, chosenAgents } from '../rules/settings.ts';
import type { Run } from '../rules/state/run.ts';
import type { JobContext } from './context.ts';
import { shareDocuments } from './shared-documents.ts';

/**
 * Makes the run's branch, and finds out what has landed already and which agents there are. `documents` are those of
 * the user's folder that agents are shown, besides its conventions.
 */
export async function prepare(context: JobContext, documents: string[] = []): Promise<Prepared> {
  const { run, course, pool } = context;
  if (course.makesProject) await ensureRepository(run);
  else await ensureBranch(pool, run, landingMessage(run, FIRST_COMMIT));
  await context.custody.pull();
  if (!course.makesProject) await shareDocuments(context, documents);
  const landed = await landedTasks(run);
  const elsewhere = staysHome(run) ? [] : await context.agentsElsewhere();
  const available = (await detectAgents(run.settings))
    .filter(({ name, installed }) => (installed || elsewhere.includes(name)) && isOffered(name, run))
    .map(({ name }) => name);
  const base = (await findCommit(pool.repo, markOf(run, 'base'))) ?? undefined;
  return {
    landed,
    base,
    available,
    repository: await context.lessons.repositoryOf(pool.repo, `refs/heads/${run.branch}`),
  };
}

/** Having a command does not say which of the two protocols it speaks, so those agents count only if chosen. */
const isOffered = (name: AgentName, { settings }: Run) =>
  name !== 'starter' && ((name !== 'command' && name !== 'acp') || chosenAgents(settings).includes(name));
