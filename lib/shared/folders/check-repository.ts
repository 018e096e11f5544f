// Finds and runs a repository's checks as a run would. It calls no agent and needs no database.

import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inWords, say } from '../../core/messages/index.ts';
import type { Language, Message } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { hasWorkingTests, workingChecks } from '../../core/rules/checks.ts';
import { refusalsOf } from '../../core/rules/environment.ts';
import { CONFIG_FILE } from '../../core/rules/paths.ts';
import { hindranceOf } from '../../core/rules/phases/hindrances.ts';
import { settingsSchema } from '../../core/rules/settings.ts';
import { UNCONFINED } from '../../core/rules/state/environment.ts';
import { expectsTests, measureBase } from '../../project/checks/base.ts';
import { allCommands, factsOf } from '../../project/checks/checks.ts';
import { missingServices } from '../../project/checks/environment/causes.ts';
import { BARE } from '../../project/checks/environment/environment.ts';
import { removeServiceData } from '../../project/checks/environment/services/start.ts';
import { readProjectConfig } from '../../project/checks/project-config.ts';
import { failuresOf } from '../../project/checks/results/seen.ts';
import { type CheckContext, UNWATCHED } from '../../project/checks/run-check.ts';
import { digestOf } from '../../project/checks/stacks/stack.ts';
import { missingForCommands, missingTools } from '../../project/checks/stacks/toolchains.ts';
import { codeFiles } from '../../project/plans/plan-files.ts';
import { findCommit } from '../../system/git/git.ts';
import { removeWorktrees, withWorktree } from '../../system/git/worktrees.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';
import { masked } from '../../system/machine/secrets.ts';
import { workArea } from '../../system/machine/work-folder.ts';
import type { CheckReport } from '../api/checks.ts';
import { accessOf, withKnownHosts } from './access.ts';
import { partsOf } from './environment-parts.ts';
import type { Located } from './existing-project.ts';

type Measured = Awaited<ReturnType<typeof measureBase>>;

function checksOf({ stack, results }: Measured): CheckReport['checks'] {
  const isInstalled = !results.some(({ name, ok }) => name === 'install' && !ok);
  const notRun = { ok: false, failures: [], passed: 0, works: false, output: '' };
  if (!isInstalled)
    return (stack?.checks ?? []).map(({ command, source = 'stack' }) => ({ command, source, ...notRun }));
  return results
    .filter(({ name }) => name !== 'install')
    .map(({ command, source = 'stack', ok, seen, standing, isHollow, isSetup, output }) => ({
      ...{ command, source, ok, failures: failuresOf(seen), passed: seen.passed.length },
      works: standing !== 'blind' && !isHollow && !isSetup,
      output: masked(output),
    }));
}

/** By the rule that a run goes by. */
function verdictOf({ stack, results }: Measured, isTestExpected: boolean, commit: string) {
  const project = factsOf(stack, results);
  const kind = hindranceOf(project, isTestExpected)?.kind;
  const ready = !kind || (kind === 'red_base' && hasWorkingTests({ project }));
  const unchecked =
    workingChecks({ project }).length > 0 || results.length > 0
      ? say.ready.noneWorks
      : say.ready.noneFound({ file: CONFIG_FILE });
  const { verdict } = say.ready;
  const says = {
    check_timeout: verdict.timeout,
    install_failed: verdict.install,
    no_checks: verdict.noChecks,
    no_tests: verdict.noTests,
    red_base: ready ? verdict.red : verdict.blind,
  };
  const hasNone = !ready && (kind === 'no_checks' || kind === 'red_base');
  return {
    ready,
    verdict: (kind ? says[kind] : verdict.ready)({ commit: commit.slice(0, 8) }),
    nothing: hasNone ? [unchecked] : [],
  };
}

export async function checkRepository(
  home: string,
  { repo, subfolder, dir }: Located,
  language: Language,
  watch: Pick<CheckContext, 'signal'> & Partial<CheckContext>,
): Promise<CheckReport> {
  const [config, commit] = [await readProjectConfig(dir), await findCommit(repo, 'HEAD')];
  if (!commit) throw new Problem(422, 'nothing_committed', say.ready.nothingCommitted({ dir }));
  const { gap, grants, registries } = await accessOf(repo, dir);
  if (gap) {
    const nothing = { ready: false, dir, commit, install: null, checks: [], skipped: [], environment: [] };
    return inWords(
      { ...nothing, verdict: say.ready.verdict.unconfined, problems: [gap], refused: refusalsOf([UNCONFINED]) },
      language,
    );
  }
  // The name never changes, so that what a killed check has left goes with the next.
  const stamp = `check-${digestOf(home, repo).slice(0, 12)}`;
  const pool = { home, repo, subfolder, stamp, folder: join(workArea(home, 'checks'), stamp), copy: config.copy ?? [] };
  const context: CheckContext = {
    ...UNWATCHED,
    ...{ owner: stamp, subfolder, config, builds: false, isGuest: true, broken: 'any', access: { grants, registries } },
    isAfresh: true,
    timeoutMs: settingsSchema.shape.limits.parse(undefined).checkMs,
    ...watch,
  };

  await mkdir(dirname(pool.folder), { recursive: true, mode: 0o700 });
  const measured = await withFileLock(`${pool.folder}.lock`, () =>
    withWorktree(pool, 'clean', commit, (worktree) => measureBase(worktree, context)).finally(() =>
      Promise.all([removeWorktrees(pool), removeServiceData(stamp)]),
    ),
  );
  const { stack, results, runtimes, warnings, causes, refused } = measured;
  const environment = stack?.environment ?? BARE;
  const { nothing, ...verdict } = verdictOf(
    measured,
    !config.check && expectsTests(stack, await codeFiles(pool, commit)),
    commit,
  );
  const installed = results.find(({ name }) => name === 'install');
  // The problems name those, in the reader's language.
  const lacksTools = stack !== null && (await missingForCommands(allCommands(stack))).length > 0;
  const said: Message[] = [
    ...(stack ? await missingTools(stack) : []),
    ...(await missingServices(environment)),
    ...causes,
    ...warnings,
    ...nothing,
  ];
  const offered = inWords(refusalsOf(refused), language);
  const failed = results.flatMap(({ command, isSetup }) => (isSetup ? command : []));
  const hosts = await withKnownHosts(home, dir, measured.hosts);
  return {
    ...inWords(verdict, language),
    ...{ dir, commit, checks: checksOf(measured), skipped: stack?.skipped ?? [], refused: offered },
    install: installed
      ? { command: installed.command, ok: installed.ok, output: lacksTools ? '' : masked(installed.output) }
      : null,
    environment: inWords(await partsOf({ environment, runtimes, grants, copy: pool.copy, hosts, failed }), language),
    problems: [...new Set(inWords(said, language))].filter((problem) => !offered.some(({ text }) => text === problem)),
  };
}
