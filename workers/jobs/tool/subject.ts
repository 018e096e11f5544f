import { mkdir, rm, writeFile } from 'node:fs/promises';
import type { ToolResult } from '../../../lib/agents/tool/tools.ts';
import { english } from '../../../lib/core/messages/index.ts';
import { EVIDENCE } from '../../../lib/core/rules/paths.ts';
import { type App, withApp } from '../../../lib/project/apps/with-app.ts';
import { appContext, type JobContext } from '../../../lib/shared/jobs/context.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';
import { inside } from '../../../lib/system/machine/inside.ts';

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
export const withItsApp = ({ context, commit }: Subject, use: (app: App) => Promise<ToolResult>) =>
  withApp<ToolResult>(
    { ...appContext(context), worktrees: 'trial' },
    commit,
    async (app) => {
      const result = await use(app);
      return result.ok
        ? result
        : { ...result, text: `${result.text}\n\nThe server's output:\n${app.output(LOG_QUOTED)}` };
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
