import type { RunJson } from '../../lib/kinds/types.ts';
import type { Screens } from './kind.ts';
import * as registry from './registry.ts';

type Registered = (typeof registry)[keyof typeof registry];
type AnyScreens = Screens<Registered['name'], Registered['words']['en']>;

export const SCREENS: AnyScreens[] = Object.values(registry).toSorted((a, b) => a.position - b.position);

export function screensOf({ kind }: RunJson): AnyScreens {
  const found = SCREENS.find(({ name }) => name === kind);
  if (!found) throw new Error(`The dashboard has no screens for a ${kind} run.`);
  return found;
}

/** The entries of all kinds in one table. */
export const fromAllKinds = <Part extends 'events' | 'dialogs' | 'subjects'>(part: Part): NonNullable<Screens[Part]> =>
  Object.assign({}, ...SCREENS.map((screens) => screens[part]));
