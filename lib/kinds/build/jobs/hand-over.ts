import { followReadme } from '../../../apps/follow-readme.ts';
import { readmeCommands } from '../../../apps/readme.ts';
import { withPostgresIf } from '../../../checks/postgres.ts';
import { git } from '../../../git/git.ts';
import { projectPaths, readProjectFile } from '../../../git/project.ts';
import { checkContext, type JobContext, withScratch } from '../../../jobs/context.ts';
import { masked } from '../../../machine/secrets.ts';
import { say } from '../../../messages/index.ts';
import type { Handover } from '../schema.ts';

const OUTPUT_KEPT = 3000;

/** Follows the README as the app's owner would. Undefined where this machine keeps that from being tried. */
export async function handOver(context: JobContext, commit: string, wantsPage: boolean): Promise<Handover | undefined> {
  const { run, pool, signal } = context;
  const { needsPostgres = false, start } = run.project;
  const names = (await projectPaths(pool, commit)).filter((path) => /^readme(\.\w+)*$/i.test(path));
  const [name] = names.sort((a, b) => a.length - b.length);
  if (!name) return { commands: [], cause: say.check.noReadme };
  const text = (await readProjectFile(pool, commit, name)) ?? '';
  if (needsPostgres && !/postgres|DATABASE_URL|DATASOURCE/i.test(text))
    return { commands: [], cause: say.check.readmeOmitsDatabase };
  const commands = readmeCommands(text);
  // Plain pages are opened, and not started.
  if (commands.length === 0 && start?.startsWith('npx serve') && text.includes('index.html')) return undefined;

  context.announce({ what: 'readme' });
  const followed = await withScratch(context, async (root) => {
    await git(root, ['clone', '--quiet', '--no-checkout', '--no-hardlinks', pool.repo, '.']);
    await git(root, ['checkout', '--quiet', '--detach', commit]);
    return withPostgresIf(needsPostgres, checkContext(context), async (database) =>
      needsPostgres && !database
        ? null
        : followReadme(
            { root, repo: pool.repo, database: database ?? {}, wantsPage, limits: run.settings.limits, signal },
            commands,
          ),
    );
  });
  if (!followed || 'commands' in followed) return followed ?? undefined;
  const { cause, output, isOfMachine } = followed;
  return isOfMachine ? undefined : { commands: [], cause, output: masked(output).slice(-OUTPUT_KEPT).trim() };
}
