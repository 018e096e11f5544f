import type { Doing } from '../../core/rules/state/job.ts';

/** For steps that run side by side. Gives each its own `onDoing`, and tells of the first that is still running. */
export function firstRunning(tell: (doing: Doing | null) => void) {
  const running: (Doing | null)[] = [];
  return (index: number) => (doing: Doing | null) => {
    const before = running.find(Boolean);
    running[index] = doing;
    const first = running.find(Boolean);
    if (first !== before) tell(first ?? null);
  };
}
