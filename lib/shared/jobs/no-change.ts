import { say } from '../../core/messages/index.ts';
import { DOCS, isIn } from '../../core/rules/paths.ts';
import type { Failure } from '../../core/rules/state/attempt.ts';
import { fromTop, type Project } from '../../system/git/project.ts';

/** The paths are from the top of the repository. */
export const changesCode = (project: Project, changed: string[]) =>
  changed.some((path) => !isIn(fromTop(project, DOCS), path));

export function noChange(dropped: string[]): Failure {
  return {
    kind: 'no_change',
    summary:
      dropped.length > 0 ? say.work.nothingAllowedChanged({ docs: DOCS }) : say.work.nothingChanged({ docs: DOCS }),
    detail: dropped.length > 0 ? say.work.changesDiscarded({ dropped: dropped.slice(0, 20).join(', ') }) : '',
  };
}
