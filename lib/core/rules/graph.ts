import { say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';

interface Node {
  key: string;
  dependsOn: string[];
}

/** Each node's layer, from 1. Nodes in or behind a cycle get none. Unknown dependencies are passed over. */
export function layersOf(nodes: Node[]): Map<string, number> {
  const dependants = dependantsOf(nodes);
  const known = (node: Node) => node.dependsOn.filter((key) => dependants.has(key));
  const unmet = new Map(nodes.map((node) => [node, known(node).length]));
  const ready = nodes.filter((node) => unmet.get(node) === 0);
  const layers = new Map<string, number>();
  for (const node of ready) {
    layers.set(node.key, 1 + Math.max(0, ...known(node).map((key) => layers.get(key) ?? 0)));
    for (const dependant of dependants.get(node.key) ?? []) {
      const left = (unmet.get(dependant) ?? 0) - 1;
      unmet.set(dependant, left);
      if (left === 0) ready.push(dependant);
    }
  }
  return layers;
}

/** For each node, the length of the longest chain of nodes that waits for it, itself included. */
export function chainLengths(nodes: Node[]): Map<string, number> {
  const dependants = dependantsOf(nodes);
  return layersOf(nodes.map(({ key }) => ({ key, dependsOn: (dependants.get(key) ?? []).map((node) => node.key) })));
}

/** What keeps these nodes from being scheduled, in words for the planner. */
export function graphProblems(nodes: Node[]): Message[] {
  const keys = new Set(nodes.map((node) => node.key));
  const problems = nodes.flatMap((node) =>
    node.dependsOn.filter((key) => !keys.has(key)).map((key) => say.work.unknownDependency({ task: node.key, key })),
  );
  const cycle = findCycle(nodes);
  return cycle ? [...problems, say.work.cycle({ cycle: cycle.join(' → ') })] : problems;
}

export function findCycle(nodes: Node[]): string[] | null {
  const layers = layersOf(nodes);
  const stuck = new Map(nodes.filter((node) => !layers.has(node.key)).map((node) => [node.key, node]));
  const path: string[] = [];
  let [key] = stuck.keys();
  while (key !== undefined && !path.includes(key)) {
    path.push(key);
    key = stuck.get(key)?.dependsOn.find((next) => stuck.has(next));
  }
  return key === undefined ? null : [...path.slice(path.indexOf(key)), key];
}

function dependantsOf(nodes: Node[]): Map<string, Node[]> {
  const dependants = new Map<string, Node[]>(nodes.map((node) => [node.key, []]));
  for (const node of nodes) for (const key of node.dependsOn) dependants.get(key)?.push(node);
  return dependants;
}
