// Which scenarios stand for which feature.

import { oneLine } from '../../core/messages/markdown.ts';
import { OTHER } from '../../core/rules/evidence.ts';
import { cut } from '../../core/rules/lessons.ts';
import type { Scenario } from '../../core/rules/state/tests.ts';
import type { Ask, Brief } from '../../project/plans/brief.ts';
import { essenceOf } from '../../project/plans/loose.ts';
import type { Plan } from '../../project/plans/plan.ts';
import type { Build } from './schema.ts';
import type { BuildRun } from './state.ts';

const MAX_NAME = 80;
const lower = (text: string) => text.normalize('NFKC').toLowerCase();

/** Where the planner has written no brief although it was asked for one, the request is the one item. */
export function briefOf({ description, own }: BuildRun, plan = own.plan): Brief {
  const name = cut(oneLine(description), MAX_NAME);
  const asked: Ask[] = [{ name, quote: name, kind: 'behaviour' }];
  return plan?.brief ?? { asked, ruledOut: [], assumed: [], hasPages: false, keepsData: false, hasAccounts: false };
}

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

/** Every item of the brief with its scenarios: by their `Feature:` lines, and for a scenario without one, by its title. */
export function coverageOf<T extends Scenario>(run: BuildRun, plan: Plan | null, scenarios: T[]) {
  const { asked, hasAccounts } = briefOf(run, plan);
  const names = [...asked.map(({ name }) => name), ...(hasAccounts ? [ISOLATION] : [])];
  function featuresOf({ features, title }: T): string[] {
    const named = plan?.brief ? askedAmong(names, features ?? [title]) : names;
    return [named, features?.map(lower) ?? []].find(({ length }) => length > 0) ?? [OTHER];
  }
  const [owners, leftOut] = [scenarios.map(featuresOf), askedAmong(names, plan?.nonFeatures ?? [])];
  return [...new Set([...names, ...owners.flat()])].map((feature) => ({
    feature,
    scenarios: scenarios.filter((_, index) => owners[index]?.includes(feature)),
    isLeftOut: leftOut.includes(feature),
  }));
}

/** The items that need a scenario. */
function requiredBy(brief: Brief, { scenarios }: Plan): string[] {
  const behaviours = brief.asked.flatMap(({ kind, name }) => (kind === 'behaviour' ? name : []));
  if (scenarios.length === 0 && !brief.hasPages) return [];
  return brief.hasAccounts ? [...behaviours, ISOLATION] : behaviours;
}

/** What the user asked for, and a plan has no scenario for. */
export function uncoveredFeatures(run: BuildRun, plan: Plan): string[] {
  const required = requiredBy(briefOf(run, plan), plan);
  return coverageOf(run, plan, plan.scenarios)
    .filter(({ feature, scenarios, isLeftOut }) => required.includes(feature) && scenarios.length === 0 && !isLeftOut)
    .map(({ feature }) => feature);
}

/** Those of the plan that no earlier run had. */
export const newScenarios = ({ plan, followUp }: Build) =>
  (plan?.scenarios ?? []).filter(({ id }) => !followUp?.scenarios.some((earlier) => earlier.id === id));
