import type { Corrections } from '../../../lib/core/rules/settings.ts';
import type { ParsedJson } from '../../../lib/shared/api/plan.ts';

// A user's corrections to the parse, kept apart from it so that they hold while the user goes on typing.

type Parse = ParsedJson['parse'];

export interface Edits extends Omit<Corrections, 'features'> {
  added: string[];
  removed: string[];
  /** What they corrected. */
  of: { description: string; parse: Parse };
}

/** With fewer of its words left, a description has been replaced and not merely mended. */
const KEPT_SHARE = 0.75;

function isStillThere(earlier: string, description: string): boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const [before, now] = [wordsOf(earlier), new Set(wordsOf(description))];
  return description.includes(earlier) || before.filter((word) => now.has(word)).length >= KEPT_SHARE * before.length;
}

/** Those that still hold. Where the description itself now says something else, it is the later word. */
export function standing(edits: Edits | null, description: string, parse: Parse): Edits {
  const of = { description, parse };
  if (!edits || !isStillThere(edits.of.description, description)) return { added: [], removed: [], of };
  const before = edits.of.parse;
  const parts = (['frontend', 'backend', 'db'] as const).filter(
    (part) => edits.techStack?.[part] !== undefined && before.techStack[part] === parse.techStack[part],
  );
  return {
    ...edits,
    of,
    industry: before.industry === parse.industry ? edits.industry : undefined,
    techStack: Object.fromEntries(parts.map((part) => [part, edits.techStack?.[part]])),
  };
}

export const featuresAfter = ({ added, removed, of }: Edits) => [
  ...new Set([...of.parse.features.filter((feature) => !removed.includes(feature) && feature !== 'CRUD'), ...added]),
];

export function correctionsOf(edits: Edits): Corrections | undefined {
  const { industry, techStack = {}, added, removed } = edits;
  const isAny = industry || [...Object.keys(techStack), ...added, ...removed].length > 0;
  return isAny ? { industry, techStack, features: featuresAfter(edits) } : undefined;
}
