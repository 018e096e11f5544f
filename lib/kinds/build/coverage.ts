// Which scenarios stand for which feature.

import { namedFeatures } from '../../descriptions/features.ts';
import type { Plan } from '../../plans/plan.ts';
import { OTHER } from '../../rules/evidence.ts';
import type { Parse } from '../../rules/state/project.ts';
import type { Run } from '../../rules/state/run.ts';
import type { Scenario } from '../../rules/state/tests.ts';
import type { Build } from './schema.ts';
import { requestOf, saidIn } from './understanding.ts';

/** What a parse has when it found no feature. */
const ANY_FEATURE = 'CRUD';
const lower = (text: string) => text.normalize('NFKC').toLowerCase();

/** Whether words name a feature, in either language. */
export const mentions = (words: string, feature: string) =>
  lower(words).includes(lower(feature)) || namedFeatures(words.normalize('NFKC')).named.includes(feature);

/** Every feature with its scenarios: by their `Feature:` lines, and for a scenario without one, by its title. */
export function coverageOf<T extends Scenario>(parse: Parse, plan: Plan | null, scenarios: T[]) {
  const parsed = parse.features.filter((feature) => feature !== ANY_FEATURE);
  const featuresOf = ({ features, title }: T) => {
    const known = (words: string) => {
      const exact = parsed.filter((feature) => lower(feature) === lower(words));
      return exact.length > 0 ? exact : parsed.filter((feature) => mentions(words, feature));
    };
    const found = features?.flatMap((name) => (known(name).length > 0 ? known(name) : [lower(name)])) ?? known(title);
    return found.length > 0 ? found : [OTHER];
  };
  const owners = scenarios.map(featuresOf);
  return [...new Set([...parsed, ...owners.flat()])].map((feature) => ({
    feature,
    scenarios: scenarios.filter((_, index) => owners[index]?.includes(feature)),
    isLeftOut: plan?.nonFeatures?.some((name) => mentions(name, feature)) ?? false,
  }));
}

/**
 * The features that the user named and a plan has no scenario for. A plan without `Feature:` lines is matched by
 * keywords, which is too unsure to hold against it.
 */
export function uncoveredFeatures(run: Run, plan: Plan): string[] {
  if (!plan.scenarios.some(({ features }) => features)) return [];
  const named = saidIn(requestOf(run)).features;
  return coverageOf(run.parse, plan, plan.scenarios)
    .filter(({ feature, scenarios, isLeftOut }) => named.includes(feature) && scenarios.length === 0 && !isLeftOut)
    .map(({ feature }) => feature);
}

/** Those of the plan that no earlier run had. */
export const newScenarios = ({ plan, followUp }: Build) =>
  (plan?.scenarios ?? []).filter(({ id }) => !followUp?.scenarios.some((earlier) => earlier.id === id));
