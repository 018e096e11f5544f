import { english } from '../../../messages/index.ts';
import type { Task } from '../../../rules/state/task.ts';

/** What the next healer is told of those repairs that were rolled back. */
export const rollbackNotes = (repairs: Task[]) =>
  repairs.flatMap(({ rolledBack, commit }) =>
    rolledBack ? `### An earlier repair was rolled back\n${english(rolledBack)} See \`git show ${commit}\`.` : [],
  );
