import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startApp } from '../../lib/workspace/app-server.ts';
import { setUp } from '../../lib/workspace/checks.ts';
import { runCheck } from '../../lib/workspace/run-check.ts';
import { serveFolder } from '../../lib/workspace/static-site.ts';
import { projectIn, withWorktree } from '../../lib/workspace/worktrees.ts';
import { checkContext, type JobContext } from '../job-context.ts';

/** The app outlives the test run's limit, so that a time-out is never taken for a crash. */
const APP_MARGIN_MS = 60_000;

export interface App {
  url: string;
  cwd: string;
  output(): string;
}

/** Installs, builds and starts the app from a commit, as a fresh clone would. `otherwise` gets why it did not start. */
export function withApp<T>(
  context: JobContext,
  commit: string,
  use: (app: App) => Promise<T>,
  otherwise: (output: string) => T,
): Promise<T> {
  const { run, pool, signal, emit } = context;
  const { appStartMs, testRunMs } = run.settings.limits;
  return withWorktree(pool, 'clean', commit, async (worktree) => {
    const cwd = projectIn(worktree, pool);
    const { stack, installed } = await setUp(worktree, checkContext(context));
    const built =
      stack?.build &&
      installed?.ok !== false &&
      (await runCheck(cwd, { name: 'build', command: stack.build }, checkContext(context)));
    for (const step of [installed, built])
      if (step && !step.ok) return otherwise(`"${step.command}" failed.\n${step.output}`);
    if (!stack?.start && run.kind === 'design' && existsSync(join(cwd, 'index.html')))
      return serveFolder(cwd, (url) => use({ url, cwd, output: () => '' }));
    if (!stack?.start) return otherwise('The project has no "start" script in a package.json at its root.');

    const started = await startApp(stack.start, {
      cwd,
      signal,
      waitMs: appStartMs,
      lifetimeMs: testRunMs + APP_MARGIN_MS,
    });
    if (!started.app) return otherwise(started.output);
    try {
      emit({ type: 'server', command: stack.start, port: started.port });
      return await use({ url: started.url, cwd, output: started.app.output });
    } finally {
      await started.app.stop();
    }
  });
}
