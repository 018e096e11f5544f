import { mkdir, rm, writeFile } from 'node:fs/promises';
import { parseShown } from '../../../lib/agents/answers/scenarios.ts';
import type { ToolResult } from '../../../lib/agents/tool/tools.ts';
import { english } from '../../../lib/core/messages/index.ts';
import { accessWith } from '../../../lib/core/rules/pages.ts';
import { EVIDENCE, VERDICT_FILE } from '../../../lib/core/rules/paths.ts';
import { type App, withApp } from '../../../lib/project/apps/with-app.ts';
import { appContext, type JobContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';
import { inside } from '../../../lib/system/machine/inside.ts';
import { plainFile } from '../../../lib/system/machine/plain-file.ts';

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

/** What the agent has declared so far, with its verdict file as it stands. */
export async function declaredSoFar({ context, worktree }: Subject) {
  const written = plainFile(await inside(worktree.path, context.pool.subfolder, VERDICT_FILE));
  const { shown, problem } = parseShown(written && String(written));
  const declared = { ...ownTask(context).evidence.declared, ...shown };
  return { problem, scenarios: declared.scenarios ?? [], access: accessWith(context.run.config, declared) };
}

/** Starts the app from the agent's files. What its servers printed follows a bad outcome. */
export const withItsApp = ({ context, commit }: Subject, use: (app: App) => Promise<ToolResult>, seed?: string) =>
  withApp<ToolResult>(
    { ...appContext(context), worktrees: 'trial', seed },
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
