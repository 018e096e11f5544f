import { saveProjectConfig } from '../../lib/checks/project-config.ts';
import type { JobContext } from '../../lib/jobs/context.ts';
import { workingChecks } from '../../lib/rules/checks.ts';

/** Writes the checks that the user has confirmed into their project, so that no later run asks. */
export async function saveChecks({ run }: JobContext): Promise<null> {
  const install = (run.config?.proposed?.install && run.project.install) || undefined;
  await saveProjectConfig(run.dir, { install, check: workingChecks(run).map(({ command }) => command) });
  return null;
}
