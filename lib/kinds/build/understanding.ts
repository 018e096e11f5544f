// What a run takes the user to want: the parse of their words, with their corrections and any earlier requests.

import type { Corrections } from '../../core/rules/settings.ts';
import { namedFeatures } from '../../project/descriptions/features.ts';
import { isKorean, parseDescription } from '../../project/descriptions/parse.ts';
import type { Parse } from '../../project/descriptions/schema.ts';
import { namedStack } from '../../project/descriptions/stack.ts';
import type { BuildRun } from './state.ts';

export interface Wanted {
  description: string;
  corrections?: Corrections;
  followUp?: { requests: string[] };
}

export const requestOf = (run: BuildRun): Wanted => ({ ...run.own, description: run.description });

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

/** Whether the parse is of a project that would be tested in a browser. */
export const hasPages = ({ projectType }: Parse) => projectType !== 'cli' && projectType !== 'library';
