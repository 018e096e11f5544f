import { z } from 'zod';
import { say } from '../core/messages/index.ts';
import { asIssue } from '../core/messages/issues.ts';
import { Problem } from '../core/messages/problem.ts';
import type { RunWithRules } from '../core/rules/kind-rules.ts';
import type { Run } from '../core/rules/state/run.ts';
import { renderReport } from '../shared/reports/report.ts';
import type { ReportOptions } from '../shared/reports/writer.ts';
import type { Kind } from './kind.ts';
import * as registry from './registry.ts';

/** The default first. Their own types are dropped here, which is safe since a run only ever meets its own kind. */
export const KINDS = (Object.values(registry) as unknown as Kind[]).toSorted(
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

export const withRules = (run: Run): RunWithRules => ({ run, rules: kindOf(run).rules });

export const runRequestSchema = z.discriminatedUnion('kind', KINDS.map(({ request }) => request) as [Kind['request']], {
  error: ({ code }) =>
    code === 'invalid_union' ? asIssue(say.request.badKind({ kinds: KIND_NAMES.join(', ') })) : undefined,
});

export const reportOf = (run: Run, options?: ReportOptions) => renderReport(withRules(run), kindOf(run).views, options);
