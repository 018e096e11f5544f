import { fromTop, type Project } from '../git/project.ts';
import { DOCS, isIn } from '../rules/paths.ts';
import type { Failure } from '../rules/state/attempt.ts';

/** The paths are from the top of the repository. */
export const changesCode = (project: Project, changed: string[]) =>
  changed.some((path) => !isIn(fromTop(project, DOCS), path));

export function noChange(dropped: string[]): Failure {
  return {
    kind: 'no_change',
    summary: `The agent changed nothing outside ${DOCS}/${dropped.length > 0 ? ' that its role may change' : ''}.`,
    detail: dropped.length > 0 ? `These changes were discarded: ${dropped.slice(0, 20).join(', ')}` : '',
  };
}
