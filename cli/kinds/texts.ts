import type { DecisionJson, RunJson } from '../../lib/kinds/types.ts';
import type { OwnFacts } from '../../lib/shared/reports/wording.ts';
import { CLI_KINDS } from './index.ts';

const TEXTS = new Map(await Promise.all(CLI_KINDS.map(async ({ name, text }) => [name, (await text()).text] as const)));
const ALL = [...TEXTS.values()];

export const textOf = ({ kind }: RunJson) => TEXTS.get(kind);

export const OWN_FACTS: OwnFacts = Object.assign({}, ...ALL.map(({ facts }) => facts));

export const OFFERS = ALL.flatMap(({ offer }) => offer ?? []);

export const menuOf = ({ kind }: DecisionJson) => ALL.map(({ menus }) => menus?.[kind]).find(Boolean);
