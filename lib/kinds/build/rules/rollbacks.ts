import { english } from '../../../core/messages/index.ts';
import { landingOf } from '../../../core/rules/outcome.ts';
import type { Task } from '../../../core/rules/state/task.ts';

/** What the next healer is told of those repairs that were rolled back. */
export const rollbackNotes = (repairs: Task[]) =>
  repairs
    .map(landingOf)
    .flatMap((landing) =>
      landing?.rolledBack
        ? `### An earlier repair was rolled back\n${english(landing.rolledBack)} See \`git show ${landing.commit}\`.`
        : [],
    );
