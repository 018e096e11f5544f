import { existsSync, realpathSync } from 'node:fs';

/** Null for a path that leads nowhere, or where this user can't go. */
export function realPathOf(path: string): string | null {
  try {
    // Most of the paths that a sandbox names are not there, and an error costs far more than the look.
    return existsSync(path) ? realpathSync.native(path) : null;
  } catch {
    return null;
  }
}
