import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../plans/loose.ts';

function merge(base: unknown, ours: unknown, theirs: unknown, name: string): unknown {
  if (isDeepStrictEqual(base, theirs) || isDeepStrictEqual(ours, theirs)) return ours;
  if (isDeepStrictEqual(base, ours)) return theirs;
  if (!isRecord(ours) || !isRecord(theirs)) throw new Error(`Both sides changed ${name}.`);
  const keys = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])];
  if (/ependencies$/.test(name)) keys.sort((a, b) => a.localeCompare(b, 'en'));
  const earlier = isRecord(base) ? base : {};
  return Object.fromEntries(keys.map((key) => [key, merge(earlier[key], ours[key], theirs[key], key)]));
}

/** Merges two changes of a `package.json` field by field, in our layout. Null where both changed one field. */
export function mergeManifests(base: string, ours: string, theirs: string): string | null {
  try {
    const [earlier, own, other] = [base || '{}', ours, theirs].map((text) => JSON.parse(text));
    const text = JSON.stringify(merge(earlier, own, other, ''), null, /^[ \t]+(?=")/m.exec(ours)?.[0] ?? 2);
    return `${text}\n`.replaceAll('\n', ours.includes('\r\n') ? '\r\n' : '\n');
  } catch {
    return null;
  }
}
