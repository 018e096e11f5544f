// What a run takes the user to want: the parse of their words, with their corrections and any earlier requests.

import { namedFeatures } from '../../descriptions/features.ts';
import { isKorean, parseDescription } from '../../descriptions/parse.ts';
import { namedStack } from '../../descriptions/stack.ts';
import type { Corrections } from '../../rules/settings.ts';
import type { Parse } from '../../rules/state/project.ts';
import type { Run } from '../../rules/state/run.ts';
import { buildOf } from './state.ts';

export interface Wanted {
  description: string;
  corrections?: Corrections;
  followUp?: { requests: string[] };
}

export const requestOf = (run: Run): Wanted => ({ ...buildOf(run), description: run.description });

const namedIn = (text: string) => namedFeatures(text.normalize('NFKC')).named;

/** A follow-up is about the same project, so it only adds features. */
export function understand({ description, corrections, followUp }: Wanted): Parse {
  const [first = description, ...later] = [...(followUp?.requests ?? []), description];
  const parsed = parseDescription(first);
  const features = [...new Set([...(corrections?.features ?? parsed.features), ...later.flatMap(namedIn)])];
  return {
    ...parsed,
    industry: corrections?.industry ?? parsed.industry,
    techStack: { ...parsed.techStack, ...corrections?.techStack },
    features: features.length > 0 ? features : ['CRUD'],
  };
}

/** The parts of that which the user has said outright. Of corrected features, those that they added or had named. */
export function saidIn({ description, corrections, followUp }: Wanted) {
  const text = description.normalize('NFKC');
  const named = namedIn(text);
  const guessed = parseDescription(text).features.filter((feature) => !named.includes(feature));
  const corrected = followUp ? undefined : corrections?.features?.filter((feature) => !guessed.includes(feature));
  return {
    features: corrected ?? named,
    stack: { ...namedStack(text), ...corrections?.techStack },
    korean: isKorean(text),
  };
}
