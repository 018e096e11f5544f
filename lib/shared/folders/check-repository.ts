// Finds and runs a repository's checks as a run would. It calls no agent and needs no database.

import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inWords, say } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { CONFIG_FILE } from '../../core/rules/paths.ts';
import { settingsSchema } from '../../core/rules/settings.ts';
import { excused } from '../../project/checks/blame.ts';
import { allCommands, checkProject } from '../../project/checks/checks.ts';
import { removeDatabases } from '../../project/checks/postgres.ts';
import { readProjectConfig } from '../../project/checks/project-config.ts';
import { namedIn } from '../../project/checks/results/seen.ts';
import { type CheckContext, UNWATCHED } from '../../project/checks/run-check.ts';
import { wrongRuntimes } from '../../project/checks/runtimes.ts';
import { digestOf } from '../../project/checks/stacks/stack.ts';
import { missingForCommands, missingTools } from '../../project/checks/stacks/toolchains.ts';
import { findCommit } from '../../system/git/git.ts';
import { removeWorktrees, withWorktree } from '../../system/git/worktrees.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';
import { masked } from '../../system/machine/secrets.ts';
import type { CheckReport } from '../api/checks.ts';
import type { Located } from './existing-project.ts';

export async function checkRepository(
  home: string,
  { repo, subfolder, dir }: Located,
  language: Language,
  watch: Pick<CheckContext, 'signal'> & Partial<CheckContext>,
): Promise<CheckReport> {
  const [config, commit] = [await readProjectConfig(dir), await findCommit(repo, 'HEAD')];
  if (!commit) throw new Problem(422, 'nothing_committed', say.ready.nothingCommitted({ dir }));
  // The name never changes, so that what a killed check has left goes with the next.
  const stamp = `check-${digestOf(home, repo).slice(0, 12)}`;
  const pool = { home, repo, subfolder, stamp, folder: join(home, 'checks', stamp), copy: config.copy ?? [] };
  const timeoutMs = settingsSchema.shape.limits.parse(undefined).checkMs;
  const context: CheckContext = {
    ...UNWATCHED,
    owner: stamp,
    subfolder,
    config,
    builds: false,
    isGuest: true,
    isBase: true,
    broken: 'any',
    timeoutMs,
    ...watch,
  };

  await mkdir(dirname(pool.folder), { recursive: true, mode: 0o700 });
  const { stack, installed, results, versions } = await withFileLock(`${pool.folder}.lock`, () =>
    withWorktree(pool, 'clean', commit, async (worktree) => {
      const checked = await checkProject(worktree, null, context);
      return { ...checked, versions: await wrongRuntimes(checked.cwd) };
    }).finally(() => Promise.all([removeWorktrees(pool), removeDatabases(stamp)])),
  );

  const isInstalled = installed?.ok !== false;
  const ran = results.filter((result) => result !== installed).map(excused);
  const checks = isInstalled
    ? ran.map(({ command, source = 'stack', ok, seen, standing, isHollow, output }) => ({
        ...{ command, source, ok, failures: namedIn(seen), passed: seen.passed.length },
        works: standing !== 'blind' && !isHollow,
        output: masked(output),
      }))
    : (stack?.checks ?? []).map(({ command, source = 'stack' }) => ({
        command,
        source,
        ok: false,
        failures: [],
        passed: 0,
        works: false,
        output: '',
      }));
  const lacking = ran.flatMap(({ command, ok, tail }) => {
    const program =
      !ok &&
      /(?:sh|make)[^:\n]*: (?:(?:line )?\d+: )?([\w.+-]+): (?:(?:command )?not found|No such file)/i.exec(tail)?.[1];
    return program ? [say.ready.programLacking({ command, program })] : [];
  });
  const tests = checks.filter((_, index) => ran[index]?.runsTests);
  const works = (tests.length > 0 ? tests : checks).some((check) => check.works);
  const nothing =
    isInstalled && !works ? [checks.length > 0 ? say.ready.noneWorks : say.ready.noneFound({ file: CONFIG_FILE })] : [];
  // The problems name those, in the reader's language.
  const lacksTools = stack !== null && (await missingForCommands(allCommands(stack))).length > 0;
  return {
    ready: works && versions.length === 0,
    ...{ dir, commit, checks, skipped: stack?.skipped ?? [] },
    install: installed && {
      command: installed.command,
      ok: installed.ok,
      output: lacksTools ? '' : masked(installed.output),
    },
    problems: inWords([...(stack ? await missingTools(stack) : []), ...lacking, ...versions, ...nothing], language),
  };
}
