import type { OwnFacts } from '../../reports/wording.ts';
import { groupBy } from '../../rules/group-by.ts';
import type { Edge, PlannedItem } from './schema.ts';

export function describeEdge({ on, reason, file }: Edge): string {
  const why: Record<Edge['reason'], string> = {
    stated: 'the plan says so',
    same_file: `both write ${file}`,
    imports: `it imports ${file}`,
    imported_by: `that task imports ${file}`,
    planner: 'the planner says so',
    written_order: 'written order',
  };
  return `after ${on}: ${why[reason]}`;
}

export type Shown = Pick<PlannedItem, 'key' | 'title' | 'layer' | 'specialty' | 'tier' | 'edges' | 'verify'>;

export const byLayer = <T extends { layer: number }>(items: T[]) =>
  [...groupBy(items, ({ layer }) => layer)].sort(([a], [b]) => a - b);

/** A phase's tasks in layers, as plain text. */
export const describeRound = (items: Shown[]) =>
  byLayer(items)
    .flatMap(([layer, tasks]) => [
      `Layer ${layer}`,
      ...tasks.flatMap(({ key, title, specialty, tier, edges, verify }) => [
        `  ${key}  ${title}  (${specialty}, ${tier})`,
        ...[...edges.map(describeEdge), ...(verify ? [`verify: ${verify}`] : [])].map((line) => `      ${line}`),
      ]),
    ])
    .join('\n');

export const milestoneFacts: OwnFacts = {
  round: ({ phase, tasks, layers }) => [`${phase}: ${tasks} task(s) in ${layers} layer(s)`],
  ticked: ({ conflicts, next, file }) => [
    ...conflicts,
    next ? `Next open phase: ${next}` : `No phase of ${file} is open`,
  ],
};
