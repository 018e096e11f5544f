// What can be wrong with a page that passes its scenarios, as far as that shows without a model.

import { z } from 'zod';
import { say } from '../../../core/messages/index.ts';
import type { Violation } from './axe.ts';

/** A page with one of these is broken. The other kinds are blemishes. */
const BREAKING = ['load', 'error', 'request', 'link', 'image', 'text'] as const;

export const pageFlawSchema = z.object({
  kind: z.enum([...BREAKING, 'width', 'plain', 'axe']),
  /** The address, element or words concerned. It comes from the page. */
  detail: z.string(),
});
export type PageFlaw = z.infer<typeof pageFlawSchema>;

export const isBreaking = ({ kind }: PageFlaw) => BREAKING.some((one) => one === kind);

export const aboutFlaw = ({ kind, detail }: PageFlaw) =>
  kind === 'plain' ? say.flaw.plain : say.flaw[kind]({ detail });

export const describeViolation = ({ id, help, nodes }: Violation) =>
  `${help} (${id}): ${nodes.map(({ target }) => target).join(', ')}`;

const [MOST_OF_A_KIND, LONGEST_DETAIL] = [5, 300];

/** As many, and as long, as anyone is told of. */
export const fewFlaws = (flaws: PageFlaw[]): PageFlaw[] =>
  flaws.slice(0, MOST_OF_A_KIND).map(({ kind, detail }) => ({ kind, detail: detail.slice(0, LONGEST_DETAIL) }));
