// What one scenario says of a change, from its plays on the base and on the work.

import type { Played } from '../../../core/rules/state/pages.ts';
import { shapeOf } from './addresses.ts';
import type { Violation } from './axe.ts';
import { aboutFlaw, describeViolation, fewFlaws, type PageFlaw } from './flaws.ts';
import type { Play } from './play-scenario.ts';

type Seen = Pick<Play, 'flaws' | 'violations'>;

/** Ids, times and line numbers differ between two starts of one app. */
const gistOf = ({ kind, detail }: PageFlaw) => `${kind} ${shapeOf(detail).replace(/(?<!→ \d*)\d+/g, '0')}`;

/** An element's text, address and place may change while its fault stays, so it is known by its tag and its classes. */
const kindOf = (id: string, { html }: Violation['nodes'][number]) =>
  `${id} ${/^<[\w-]+/.exec(html)} ${/^[^>]* class="([^"]*)"/.exec(html)?.[1] ?? ''}`;

function newViolations(now: Violation[], old: Violation[]): Violation[] {
  const known = new Set(old.flatMap(({ id, nodes }) => nodes.map((node) => kindOf(id, node))));
  return now
    .map((one) => ({ ...one, nodes: one.nodes.filter((node) => !known.has(kindOf(one.id, node))) }))
    .filter(({ nodes }) => nodes.length > 0);
}

const told = (flaws: PageFlaw[]) =>
  fewFlaws([...new Map(flaws.map((flaw) => [gistOf(flaw), flaw])).values()]).map(aboutFlaw);

/** `onBase` is all that the base has shown, on any page. Without a play there, nothing is known to be new. */
export function comparePlays(
  before: Play | undefined,
  after: Play,
  onBase: Seen[],
): Pick<Played, 'isProof' | 'faults' | 'blemishes'> {
  const known = new Set(onBase.flatMap(({ flaws }) => flaws.map(gistOf)));
  const fresh = before ? after.flaws.filter((flaw) => !known.has(gistOf(flaw))) : [];
  // A form that is refused answers with a 4xx, and may be what the scenario is about.
  const isFault = ({ kind, detail }: PageFlaw) => kind === 'error' || !/→ 4\d\d$/.test(detail);
  const violations = before
    ? newViolations(
        after.violations,
        onBase.flatMap((seen) => seen.violations),
      )
    : [];
  return {
    isProof: Boolean(before?.missesExpectation) && !after.failure,
    faults: [...(after.failure ? [after.failure] : []), ...told(fresh.filter(isFault))],
    blemishes: [
      ...told(fresh.filter(({ detail }) => detail.endsWith('→ 404'))),
      ...told(violations.map((one) => ({ kind: 'axe', detail: describeViolation(one) }))),
    ],
  };
}
