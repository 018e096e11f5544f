import type { Plan } from '../../project/plans/plan.ts';

/** The key of the task on which all others build, if the plan has one. */
export function skeletonOf({ sections }: Plan): string | undefined {
  const [first, ...others] = sections.filter(({ dependsOn }) => dependsOn.length === 0);
  return others.length === 0 ? first?.key : undefined;
}
