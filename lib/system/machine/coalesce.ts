/**
 * Wraps work that brings something up to date. Only one call runs at a time, and the calls made meanwhile share
 * the next one. Each promise settles after a call that began later than it was asked for.
 */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | null = null;
  return () => {
    next ??= current.then(() => {
      next = null;
      return work();
    });
    current = next.catch(() => {});
    return next;
  };
}
