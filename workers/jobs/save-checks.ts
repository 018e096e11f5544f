import { workingChecks } from '../../lib/core/rules/checks.ts';
import { saveProjectConfig } from '../../lib/project/checks/project-config.ts';
import type { JobContext } from '../../lib/shared/jobs/context.ts';

/** Writes the checks that the user has confirmed into their project, so that no later run asks. */
export async function saveChecks({ run }: JobContext): Promise<null> {
  const install = (run.config?.proposed?.install && run.project.install) || undefined;
  await saveProjectConfig(run.dir, { install, check: workingChecks(run).map(({ command }) => command) });
  return null;
}
