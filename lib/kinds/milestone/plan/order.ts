// Which of a phase's tasks must wait for which, and why. The work grows with the paths named, not with pairs of tasks.

import { say } from '../../../core/messages/index.ts';
import { Fault } from '../../../core/messages/problem.ts';
import { findCycle } from '../../../core/rules/graph.ts';
import { groupBy } from '../../../core/rules/group-by.ts';
import type { Edge } from '../schema.ts';

export interface Known {
  key: string;
  writes: string[];
  /** Files that it imports. `isNew`: the text says so and the file does not exist, so it can't be done before that. */
  imports: { file: string; isNew: boolean }[];
  /** The tasks that its text, or else the planner, says it depends on. */
  stated: string[];
  suggested: string[];
  /** Nothing says that it can run beside another, so it runs in written order. */
  alone: boolean;
}

/** The text demands an order that can't exist. */
export class Cycle extends Fault {
  readonly keys: string[];

  constructor(keys: string[]) {
    super(say.work.cycle({ cycle: keys.join(' → ') }));
    this.keys = keys;
  }
}

const writersOf = (tasks: Known[]) =>
  groupBy(
    tasks.flatMap(({ key, writes }) => writes.map((file) => ({ key, file }))),
    ({ file }) => file,
  );

/** Each task's edges, if the tasks are taken in this order. Every edge leads to an earlier task. */
function edgesInOrder(tasks: Known[]): Map<string, Edge[]> {
  const all = new Map<string, Edge[]>();
  const lastWriter = new Map<string, string>();
  const importers = new Map<string, string[]>();
  /** The tasks that no other waits for yet, and the last that runs alone. */
  const loose = new Set<string>();
  let barrier: string | undefined;
  const behindBarrier = new Set<string>();

  for (const { key, writes, imports, stated, suggested, alone } of tasks) {
    const edges = new Map<string, Edge>();
    const add = (on: string | undefined, reason: Edge['reason'], file: string | null = null) => {
      if (on !== undefined && all.has(on) && !edges.has(on)) edges.set(on, { on, reason, file });
    };
    for (const on of stated) add(on, 'stated');
    for (const file of writes) add(lastWriter.get(file), 'same_file', file);
    for (const { file } of imports) add(lastWriter.get(file), 'imports', file);
    for (const file of writes) for (const on of importers.get(file) ?? []) add(on, 'imported_by', file);
    for (const on of suggested) add(on, 'planner');
    const isBehind = () => [...edges.keys()].some((on) => behindBarrier.has(on));
    if (alone) for (const on of loose) add(on, 'written_order');
    else if (stated.length === 0 && !isBehind()) add(barrier, 'written_order');

    if (alone) {
      barrier = key;
      behindBarrier.clear();
    }
    if (alone || isBehind()) behindBarrier.add(key);
    for (const on of edges.keys()) loose.delete(on);
    loose.add(key);
    for (const { file } of imports) importers.get(file)?.push(key) ?? importers.set(file, [key]);
    for (const file of writes) {
      lastWriter.set(file, key);
      importers.delete(file);
    }
    all.set(key, [...edges.values()]);
  }
  return all;
}

/**
 * Written order, except that a task which another needs is brought before it. What the text demands always holds.
 * Files that import each other already can be changed in either order, so there the written one is kept.
 */
function sequenceOf(tasks: Known[]): Known[] {
  const byKey = new Map(tasks.map((task) => [task.key, task]));
  const writers = writersOf(tasks);
  const firstWriters = (task: Known, isNew: boolean) =>
    task.imports.flatMap((one) => (one.isNew === isNew && writers.get(one.file)?.[0]?.key) || []);
  const demanded = tasks.map((task) => ({ key: task.key, dependsOn: [...task.stated, ...firstWriters(task, true)] }));
  const cycle = findCycle(demanded);
  if (cycle) throw new Cycle(cycle);

  const needs = new Map(demanded.map(({ key, dependsOn }) => [key, [...dependsOn]]));
  const place = new Map(neededFirst(needs).map((key, index) => [key, index]));
  const earlierWriters = [...writers.values()].flatMap((list) =>
    list.slice(1).map(({ key }, index) => ({ key, on: list[index]?.key ?? '' })),
  );
  const wishes = tasks.flatMap((task) =>
    [...firstWriters(task, false), ...task.suggested].map((on) => ({ key: task.key, on })),
  );
  // Wishes that the order already meets can't close a cycle. Each of the others is granted unless it does.
  const isMet = groupBy([...earlierWriters, ...wishes], ({ key, on }) => (place.get(on) ?? 0) < (place.get(key) ?? 0));
  for (const { key, on } of isMet.get(true) ?? []) needs.get(key)?.push(on);
  for (const { key, on } of isMet.get(false) ?? []) if (!reaches(needs, on, key)) needs.get(key)?.push(on);
  return neededFirst(needs).flatMap((key) => byKey.get(key) ?? []);
}

/** The keys in their order, each preceded by all that it needs. There must be no cycle. */
function neededFirst(needs: Map<string, string[]>): string[] {
  const unvisited = new Map([...needs].map(([key, needed]) => [key, needed.values()]));
  const sequence = new Set<string>();
  for (const key of needs.keys()) {
    for (const path = [key]; path.length > 0; ) {
      const next = unvisited.get(path.at(-1) ?? '')?.next().value;
      if (next === undefined) sequence.add(path.pop() ?? '');
      else path.push(next);
    }
  }
  return [...sequence];
}

function reaches(needs: Map<string, string[]>, from: string, to: string): boolean {
  const seen = new Set([from]);
  for (const key of seen) {
    if (key === to) return true;
    for (const next of needs.get(key) ?? []) seen.add(next);
  }
  return false;
}

/** Throws a `Cycle` when the tasks' own words contradict each other. */
export function orderTasks(tasks: Known[]): Map<string, Edge[]> {
  const own = tasks.map((task) => ({
    ...task,
    imports: task.imports.filter(({ file }) => !task.writes.includes(file)),
  }));
  return edgesInOrder(sequenceOf(own));
}
