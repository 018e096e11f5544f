// Which scenarios stand for which feature.

import { namedFeatures } from '../../descriptions/features.ts';
import type { Brief } from '../../plans/brief.ts';
import { essenceOf } from '../../plans/loose.ts';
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

/** What a scenario's `Feature:` line says if it shows that one user can't reach another's data. */
export const ISOLATION = 'isolation';

/** A name may have commas or brackets of its own, at which a `Feature:` line is cut. */
function askedAmong(names: string[], written: string[]): string[] {
  const gistOf = (name: string) => essenceOf(name.replace(/\(.*?\)/g, ''));
  const found = names.filter((name) => gistOf(name) && gistOf(written.join()).includes(gistOf(name)));
  const isPart = (name: string) =>
    found.some((other) => gistOf(other) !== gistOf(name) && gistOf(other).includes(gistOf(name)));
  return found.filter((name) => written.some((one) => gistOf(one) === gistOf(name)) || !isPart(name));
}

/** What is to be proved, and how words are matched with it. The parse is a guess, and counts only without a brief. */
function wantedBy(parse: Parse, brief: Brief | undefined) {
  if (brief) {
    const names = [...brief.asked.map(({ name }) => name), ...(brief.hasAccounts ? [ISOLATION] : [])];
    return { names, among: (written: string[]) => askedAmong(names, written), isWhole: true };
  }
  const names = parse.features.filter((feature) => feature !== ANY_FEATURE);
  function among([words = '']: string[]) {
    const exact = names.filter((feature) => lower(feature) === lower(words));
    return exact.length > 0 ? exact : names.filter((feature) => mentions(words, feature));
  }
  return { names, among, isWhole: false };
}

/** Every feature with its scenarios: by their `Feature:` lines, and for a scenario without one, by its title. */
export function coverageOf<T extends Scenario>(parse: Parse, plan: Plan | null, scenarios: T[]) {
  const { names, among, isWhole } = wantedBy(parse, plan?.brief);
  const featuresOf = ({ features, title }: T) => {
    const known = (written: string[]) => (among(written).length > 0 ? among(written) : written.map(lower));
    const found = features ? (isWhole ? known(features) : features.flatMap((name) => known([name]))) : among([title]);
    return found.length > 0 ? found : [OTHER];
  };
  const [owners, dropped] = [scenarios.map(featuresOf), plan?.nonFeatures ?? []];
  return [...new Set([...names, ...owners.flat()])].map((feature) => ({
    feature,
    scenarios: scenarios.filter((_, index) => owners[index]?.includes(feature)),
    isLeftOut: isWhole ? among(dropped).includes(feature) : dropped.some((name) => mentions(name, feature)),
  }));
}

/** What needs a scenario. A plan with neither brief nor `Feature:` lines is matched by keywords, which is too unsure to hold against it. */
function owedBy(run: Run, { brief, scenarios }: Plan): string[] {
  if (!brief) return scenarios.some(({ features }) => features) ? saidIn(requestOf(run)).features : [];
  const behaviours = brief.asked.flatMap(({ kind, name }) => (kind === 'behaviour' ? name : []));
  if (scenarios.length === 0 && !brief.hasPages) return [];
  return brief.hasAccounts ? [...behaviours, ISOLATION] : behaviours;
}

/** What the user asked for, and a plan has no scenario for. */
export function uncoveredFeatures(run: Run, plan: Plan): string[] {
  const owed = owedBy(run, plan);
  return coverageOf(run.parse, plan, plan.scenarios)
    .filter(({ feature, scenarios, isLeftOut }) => owed.includes(feature) && scenarios.length === 0 && !isLeftOut)
    .map(({ feature }) => feature);
}

/** Those of the plan that no earlier run had. */
export const newScenarios = ({ plan, followUp }: Build) =>
  (plan?.scenarios ?? []).filter(({ id }) => !followUp?.scenarios.some((earlier) => earlier.id === id));
