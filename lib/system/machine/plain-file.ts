import { readFileSync, statSync } from 'node:fs';
import { orMissing } from '../../core/messages/problem.ts';

/**
 * For the small files that every job looks at by the hundred. Reading one in the background takes far longer.
 * Null unless it is a plain file, since a pipe in its place would hold up the whole process.
 */
export function plainFile(path: string): Buffer | null {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : null;
  } catch (error) {
    return orMissing(error);
  }
}
