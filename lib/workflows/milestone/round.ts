// From a plan to the tasks of one phase.

import type { Hints } from '../../documents/answers/order-hints.ts';
import type { Checklist, ChecklistPhase, Item } from '../../documents/checklist/checklist.ts';
import { warn } from '../../documents/warnings.ts';
import { groupBy } from '../../group-by.ts';
import { Problem } from '../../problem.ts';
import { layersOf } from '../../rules/graph.ts';
import { type Choices, choicesProblem, type PlannedItem, type Round, type Warning } from '../../rules/milestone.ts';
import { assign } from './assignment.ts';
import { filesOf, goalOf, type Reference, referencesOf, verifyOf } from './mentions.ts';
import { Cycle, type Known, orderTasks } from './order.ts';
import { nameOf, openItems, phaseDigestOf } from './phases.ts';

/** What the project's files say, for the paths that a phase names. */
export interface Code {
  /** The path that a name in the text stands for. */
  resolve(name: string): string;
  exists(path: string): boolean;
  /** The files that this one imports, among those that the phase writes. */
  importsOf(path: string): string[];
}

/** Finds the items that a reference names: in the item's own phase first, then in the whole plan. */
function resolver(checklist: Checklist, phase: ChecklistPhase) {
  const all = checklist.phases.flatMap(({ items }) => items);
  const place = new Map(all.map((item, index) => [item, index]));
  const plain = (name: string) => name.toLowerCase().replace(/(?<=^[a-z]+)-?0*(?=\d)/, '');
  const index = (items: Item[], namesOf: (item: Item, index: number) => (string | null)[]) =>
    groupBy(
      items.flatMap((item, at) => namesOf(item, at).flatMap((name) => (name ? [{ name: plain(name), item }] : []))),
      ({ name }) => name,
    );
  const near = index(phase.items, ({ id, title, ordinal }) => [id, title, ordinal]);
  const far = index(all, ({ id, key, title }) => [id, key, title]);
  const counted = index(phase.items, (_, at) => [String(at + 1)]);
  const find = (name: string) => (near.get(plain(name)) ?? far.get(plain(name)) ?? counted.get(name))?.[0]?.item;
  return ({ from, to }: Reference): Item[] | null => {
    const [first, last] = [find(from), find(to ?? from)];
    return first && last ? all.slice(place.get(first), (place.get(last) ?? 0) + 1) : null;
  };
}

/** Items point to these, and don't write them. */
const PLANNING_DOCUMENT = /(^|\/)(spec|plan|milestone|survey|tasks|research|quickstart|data-model)\.md$/i;

export function namedFiles(phase: ChecklistPhase, hints: Hints) {
  const hinted = new Map(hints.map((hint) => [hint.key, hint]));
  return new Map(
    openItems(phase).map((item) => {
      const [{ writes, reads }, hint] = [filesOf(item), hinted.get(item.key)];
      return [
        item,
        {
          writes: [...writes, ...(hint?.files ?? [])].filter((path) => !PLANNING_DOCUMENT.test(path)),
          reads: [...reads, ...(hint?.imports ?? [])],
          hint,
        },
      ];
    }),
  );
}

interface Given {
  checklist: Checklist;
  file: string;
  phase: ChecklistPhase;
  named: ReturnType<typeof namedFiles>;
  code: Code;
  choices: Choices;
}

/** Throws a `Problem` when the phase can't be carried out as it is written. */
export function planRound(given: Given): { round: Round; warnings: Warning[] } {
  const { checklist, file, phase, named, code, choices } = given;
  const problem = choicesProblem(
    [...named.keys()].map(({ key }) => key),
    choices,
  );
  if (problem) throw new Problem(400, 'invalid', problem);
  const skipped = new Set(choices.skip);
  const chosen = [...named].filter(([{ key }]) => !skipped.has(key));
  const keys = new Set(chosen.map(([{ key }]) => key));
  const resolve = resolver(checklist, phase);
  const marksParallel = checklist.phases.some(({ items }) => items.some(({ parallel }) => parallel));
  const [unmet, unclear]: [string[], string[]] = [[], []];

  const known = chosen.map(([item, { writes, reads, hint }]): Known => {
    const needed = referencesOf(item).flatMap((reference) => {
      const found = resolve(reference);
      if (found || !reference.sure) return (found ?? []).filter((other) => other !== item || reference.sure);
      const name = [reference.from, reference.to].filter(Boolean).join('-');
      const message = `${item.key} (${file}, line ${item.checkbox.line + 1}) depends on ${name}, which is not in the plan.`;
      throw new Problem(422, 'unknown_dependency', message);
    });
    for (const other of needed.filter(({ done, key }) => !done && !keys.has(key)))
      unmet.push(`${item.key} → ${other.key}`);
    const files = [...new Set(writes.map(code.resolve))];
    const isPlaced = item.parallel || needed.length > 0 || (hint?.dependsOn.length ?? 0) > 0;
    if (!isPlaced && files.length === 0) unclear.push(item.key);
    return {
      key: item.key,
      writes: files,
      imports: [
        ...reads.map(code.resolve).map((path) => ({ file: path, isNew: !code.exists(path) && !hint?.imports.length })),
        ...files.flatMap(code.importsOf).map((path) => ({ file: path, isNew: false })),
      ],
      stated: needed.map(({ key }) => key).filter((key) => keys.has(key)),
      suggested: hint?.dependsOn.filter((key) => keys.has(key) && key !== item.key) ?? [],
      // In a plan that marks what may run in parallel, no mark means that it may not.
      alone: !isPlaced && (files.length === 0 || (marksParallel && !hint)),
    };
  });

  const edges = orderOrRefuse(known, given);
  const layers = layersOf([...edges].map(([key, list]) => ({ key, dependsOn: list.map(({ on }) => on) })));
  const items = chosen.map(([item], index): PlannedItem => {
    const { key, title, steps, text, mark } = item;
    const [files, own] = [known[index]?.writes ?? [], edges.get(key) ?? []];
    const { specialty, tier } = assign(title, goalOf(item), files);
    return {
      ...{ key, title, files, specialty, steps, text, mark },
      tier: choices.tiers[key] ?? tier,
      dependsOn: own.map(({ on }) => on),
      edges: own,
      layer: layers.get(key) ?? 1,
      verify: verifyOf(item),
      digest: mark.digest,
    };
  });
  const round: Round = {
    phase: nameOf(phase),
    digest: phaseDigestOf(phase),
    items,
    unclear: items.length > 1 ? unclear : [],
    leftOut: [...named.keys()].filter(({ key }) => skipped.has(key)).map(({ title }) => title),
    note: null,
  };
  return { round, warnings: warn('unmet', unmet) };
}

function orderOrRefuse(known: Known[], { file, phase }: Given) {
  try {
    return orderTasks(known);
  } catch (error) {
    if (!(error instanceof Cycle)) throw error;
    const titles = error.keys
      .slice(1, 6)
      .map((key) => `${key} is "${phase.items.find((item) => item.key === key)?.title}"`);
    throw new Problem(422, 'dependency_cycle', `${file}, phase ${phase.id}: ${error.message} ${titles.join('; ')}.`);
  }
}
