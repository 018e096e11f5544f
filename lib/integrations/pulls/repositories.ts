// The repositories that the user works in, and what they have set for each.

import { existsSync } from 'node:fs';
import { inWords, say } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { settingsSchema } from '../../core/rules/settings.ts';
import { requireForge } from '../../project/forges/remotes.ts';
import type { Engine } from '../../service/engine/engine.ts';
import { offeredElsewhere } from '../../service/fleet/home.ts';
import { savedDefaults } from '../../service/settings/defaults.ts';
import { recentFolders } from '../../service/store/read-runs.ts';
import { savedRepositories, saveRepository, settingsFor } from '../../service/store/repositories.ts';
import { type RepositoryJson, type RepositorySettings, USUAL_SETTINGS, type Watch } from '../../shared/api/pulls.ts';
import { agentInEnvironment, settingsOf } from '../../shared/folders/basics.ts';
import type { Located } from '../../shared/folders/existing-project.ts';
import { withFolderLock } from '../../shared/folders/folder.ts';
import { requireAgents } from '../../shared/folders/preflight.ts';

const MOST_RECENT = 12;

/** Those of the latest runs first. */
export async function listRepositories({ db, site }: Engine, language: Language): Promise<RepositoryJson[]> {
  const saved = await savedRepositories(db, site);
  const recent = (await recentFolders(db, site, MOST_RECENT)).filter((dir) => existsSync(dir));
  return [...new Set([...recent, ...saved.map(({ dir }) => dir)])].map((dir) => {
    const { settings = USUAL_SETTINGS, tracking } = saved.find((one) => one.dir === dir) ?? {};
    return {
      ...settings,
      dir,
      problem: (settings.watch ?? settings.verify) && inWords(tracking?.problem ?? null, language),
    };
  });
}

/** Whatever would fail for each issue fails now. The agent is fixed now too, since it costs money. */
async function checked(engine: Engine, repo: string, watch: Watch): Promise<Watch> {
  const agent = watch.agent ?? agentInEnvironment() ?? (await savedDefaults(engine.db)).agent;
  if (!agent || agent === 'starter') throw new Problem(400, 'agent_needed', say.pull.watchNeedsAgent);
  const settings = settingsOf({ ...settingsSchema.parse({ ...watch, agent }), kind: '', fresh: false });
  await requireAgents(settings, await offeredElsewhere(engine));
  await (await requireForge(repo)).forge.defaultBranch();
  return { ...watch, agent, agentCommand: settings.agentCommand };
}

/** What is not given stays as it was. */
export async function setRepository(engine: Engine, { dir, repo }: Located, given: Partial<RepositorySettings>) {
  const { db, site, home } = engine;
  const watch = given.watch && { watch: await checked(engine, repo, given.watch) };
  if (given.verify) await (await requireForge(repo)).forge.defaultBranch();
  await withFolderLock(home, async () =>
    saveRepository(db, site, dir, { ...(await settingsFor(db, site, dir)), ...given, ...watch }),
  );
}
