import type { Doing } from '../lib/core/rules/state/job.ts';

/** Most checks end sooner, and cost no write. */
const EVERY_MS = 1000;

/** Passes on what a job is running, at most once a second. */
export function announcer(report: (doing: Doing | null) => void) {
  let [latest, told]: (Doing | null)[] = [null, null];
  let timer: NodeJS.Timeout | undefined;
  function tell(): void {
    timer = undefined;
    if (latest !== told) report(latest ?? null);
    told = latest;
  }
  return {
    announce(doing: Doing | null): void {
      latest = doing;
      timer ??= setTimeout(tell, EVERY_MS);
    },
    stop: () => clearTimeout(timer),
  };
}
