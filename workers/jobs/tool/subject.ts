import { mkdir, rm, writeFile } from 'node:fs/promises';
import { type App, withApp } from '../../../lib/apps/with-app.ts';
import type { Worktree } from '../../../lib/git/worktree-list.ts';
import { appContext, type JobContext } from '../../../lib/jobs/context.ts';
import { inside } from '../../../lib/machine/inside.ts';
import { english } from '../../../lib/messages/index.ts';
import { EVIDENCE } from '../../../lib/rules/paths.ts';
import type { Advice } from '../../../lib/tool/tools.ts';

/** What one call is about. */
export interface Subject {
  context: JobContext;
  /** The agent's. */
  worktree: Worktree;
  /** Its files as they stand, and the commit of the run's branch that they build on. */
  commit: string;
  base: string;
}

const LOG_QUOTED = 3000;

/** Starts the app from the agent's files. What its servers printed follows a bad outcome. */
export const withItsApp = ({ context, commit }: Subject, use: (app: App) => Promise<Advice>) =>
  withApp<Advice>(
    { ...appContext(context), worktrees: 'trial' },
    commit,
    async (app) => {
      const advice = await use(app);
      return advice.ok
        ? advice
        : { ...advice, text: `${advice.text}\n\nThe server's output:\n${app.output(LOG_QUOTED)}` };
    },
    ({ cause, output }) => ({ ok: false, text: `The app does not start: ${english(cause)}\n\n${output}`.trim() }),
  );

/** Puts a picture where the agent can open it, and no commit takes it. Returns its path from the agent's folder. */
export async function handOver({ context, worktree }: Subject, name: string, png: Buffer): Promise<string> {
  const folder = await inside(worktree.path, context.pool.subfolder, EVIDENCE);
  await mkdir(folder, { recursive: true });
  // The agent is at work there, and may have left a link in its place.
  await rm(`${folder}/${name}`, { force: true });
  await writeFile(`${folder}/${name}`, png, { flag: 'wx' });
  return `${EVIDENCE}/${name}`;
}
