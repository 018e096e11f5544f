import { english } from '../../messages/index.ts';
import { lines } from '../../messages/message.ts';
import type { Failure } from '../state/attempt.ts';
import type { Task } from '../state/task.ts';

const NOISE = [
  /\b\d{4}-\d\d-\d\d[T ][\d:._]+Z?|\b\d\d?:\d\d:\d\d(?:\.\d+)?/g,
  /\b\d+(?:\.\d+)? ?(?:ms|s|sec|seconds?|min)\b|duration_ms:? [\d.]+|\bpid:? \d+/gi,
  // Paths and file names, with any line and column
  /(?<![\w.@~-])(?:[\w.@~-]*\/[\w./@~-]*|[\w-]+(?:\.[\w-]+)*\.(?:[cm]?[jt]sx?|json|py|go|java|css|html|md|txt))(?::\d+){0,2}(?:\(\d+,\d+\))?/g,
  /\bline \d+|:\d+\b|^[\s>]*\d+ *[|│]/gim,
];

/** Equal for two failures that differ only in times, paths and line numbers. */
export function signatureOf({ kind, summary, detail, gist }: Failure): string {
  const text = NOISE.reduce(
    (rest, noise) => rest.replace(noise, ''),
    (gist ?? english(lines(summary, detail))).slice(-4000),
  );
  return `${kind}: ${text.replace(/\s+/g, ' ').trim().toLowerCase()}`;
}

/** How often the task's latest failure has happened, since a person last looked at a loop. */
export function timesRepeated({ failures, counters }: Task): number {
  const signatures = failures.slice(counters.loopFrom).map(signatureOf);
  return signatures.filter((signature) => signature === signatures.at(-1)).length;
}
