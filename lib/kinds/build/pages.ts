// What is wrong with an app whose scenarios pass: as Zeus measured it, and as the reviewer judged its screenshots.

import type { Message } from '../../core/messages/message.ts';
import { headlineOf, openFindings } from '../../core/rules/findings.ts';
import { aboutFlaw, isBreaking } from '../../project/browser/pages/flaws.ts';
import { buildSays } from './messages/index.ts';
import type { Page } from './schema.ts';
import type { BuildRun } from './state.ts';

const PATHS_NAMED = 4;

const rankOf = ({ path, isEmpty }: Page) => (isEmpty ? 2 : path === '/' ? 0 : 1);

/** The front page first. Null where they were not visited. Skipped tests drop the results of earlier ones. */
export const pagesOf = (run: BuildRun) =>
  (run.tests.scenarios.length > 0 && run.own.pages?.toSorted((a, b) => rankOf(a) - rankOf(b))) || null;

export const restartOf = (run: BuildRun) => (pagesOf(run) ? run.own.restart : undefined);

export const handoverOf = (run: BuildRun) => (pagesOf(run) ? run.own.handover : undefined);

export const picturesOf = (run: BuildRun) =>
  (pagesOf(run) ?? []).flatMap(({ desktop, phone }) => [desktop ?? [], phone ?? []].flat());

/** A flaw that several pages share is told once. */
export function flawsIn(pages: Page[], breaking: boolean): Message[] {
  const places = new Map<string, { flaw: Message; on: Page[] }>();
  for (const page of pages)
    for (const flaw of page.flaws.filter((one) => isBreaking(one) === breaking)) {
      const key = flaw.kind + flaw.detail;
      places.set(key, { flaw: aboutFlaw(flaw), on: [...(places.get(key)?.on ?? []), page] });
    }
  return [...places.values()].map(({ flaw, on }) => {
    const paths = [...new Set(on.map(({ path }) => path))].slice(0, PATHS_NAMED).join(', ');
    return (on.every(({ isEmpty }) => isEmpty) ? buildSays.onEmptyPages : buildSays.onPages)({ paths, cause: flaw });
  });
}

export function breakagesOf(run: BuildRun): Message[] {
  const pages = pagesOf(run);
  const during = run.tests.scenarios.flatMap(({ id, faults = [] }) =>
    faults.map((fault) => buildSays.faultDuring({ id, fault })),
  );
  const lost = restartOf(run)?.cause;
  return pages ? [...during, ...flawsIn(pages, true), ...(lost ? [lost] : [])] : [];
}

export function blemishesOf(run: BuildRun): Message[] {
  const cause = handoverOf(run)?.cause;
  return [...flawsIn(pagesOf(run) ?? [], false), ...(cause ? [buildSays.readmeFailed({ cause })] : [])];
}

export const inspections = ({ tasks }: BuildRun) => tasks.filter(({ spec }) => spec.type === 'inspection');

/** Findings stand until a later inspection no longer makes them. */
export const lastFindings = (run: BuildRun) =>
  inspections(run).findLast(({ status }) => status === 'completed')?.attempt ?? { findings: null };

export const pageShortfalls = (run: BuildRun): Message[] => [
  ...breakagesOf(run),
  ...openFindings(lastFindings(run)).map((finding) => buildSays.inspectionFound({ headline: headlineOf(finding) })),
];

/** What is only listed. */
export function pageRemarks(run: BuildRun): Message[] {
  const last = inspections(run).at(-1);
  return [...blemishesOf(run), ...(last?.status === 'failed' ? [buildSays.notInspected] : [])];
}
