import type { RunJson } from '../lib/kinds/types.ts';

export const EXIT = { ok: 0, failed: 1, usage: 2, partial: 3, waiting: 4, interrupted: 130 };

export function exitCodeOf({ status, result }: RunJson): number {
  if (status === 'waiting') return EXIT.waiting;
  if (result === 'SUCCESS') return EXIT.ok;
  return result === 'PARTIAL' ? EXIT.partial : EXIT.failed;
}
