import { z } from 'zod';
import { say } from '../messages/index.ts';
import { asIssue } from '../messages/issues.ts';
import { Problem } from '../messages/problem.ts';
import { renderReport } from '../reports/report.ts';
import type { ReportOptions } from '../reports/writer.ts';
import type { Governed } from '../rules/course.ts';
import type { Run } from '../rules/state/run.ts';
import type { Kind } from './kind.ts';
import * as registry from './registry.ts';

/** The default first. */
export const KINDS = (Object.values(registry) as Kind[]).toSorted(
  (a, b) => Number(!a.isDefault) - Number(!b.isDefault),
);

export const KIND_NAMES = KINDS.map(({ name }) => name);

const findKind = (name: string | undefined) =>
  KINDS.find((kind) => (name === undefined ? kind.isDefault : kind.name === name));

export function kindOf({ kind }: { kind?: string }): Kind {
  const found = findKind(kind);
  if (!found) throw new Problem(409, 'unknown_kind', say.project.unknownKind({ kind: String(kind) }));
  return found;
}

export const governed = (run: Run): Governed => ({ run, course: kindOf(run).course });

export const runRequestSchema = z.discriminatedUnion('kind', KINDS.map(({ request }) => request) as [Kind['request']], {
  error: ({ code }) =>
    code === 'invalid_union' ? asIssue(say.request.badKind({ kinds: KIND_NAMES.join(', ') })) : undefined,
});

export const reportOf = (run: Run, options?: ReportOptions) => renderReport(governed(run), kindOf(run).views, options);
