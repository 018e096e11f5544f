import { isDeepStrictEqual } from 'node:util';
import type { Choices } from '../../core/rules/state/decision.ts';
import type { MilestoneRequest } from './request.ts';

/** An unfinished run's plan, and the phases of it that the run is about. */
interface Held extends Partial<Choices> {
  file?: string;
  phases: (string | undefined)[];
  all?: boolean;
  apply?: boolean;
}

/** Whether a request can be taken to mean the unfinished run. */
export function isMeant(request: MilestoneRequest, held: Held): boolean {
  const sameFile = !request.file || `/${request.file}`.endsWith(`/${held.file}`);
  const samePhase = !request.phase || held.phases.includes(request.phase);
  return sameFile && samePhase && !asksOtherwise(request, held);
}

/** Whether going on with it would drop a choice that the request makes. */
function asksOtherwise({ skip, include, tiers, all, apply, digest }: MilestoneRequest, held: Held): boolean {
  // Without a preview, `all` is false wherever it was not said.
  const saysAll = all || digest !== undefined;
  const pairs = [
    [skip && new Set(skip), new Set(held.skip)],
    [include && new Set(include), new Set(held.include)],
    [tiers, held.tiers ?? {}],
    [saysAll ? all : undefined, held.all ?? false],
    [apply, held.apply ?? apply],
  ];
  return pairs.some(([asked, kept]) => asked !== undefined && !isDeepStrictEqual(asked, kept));
}
