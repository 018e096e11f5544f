// Once no scenario fails: what Zeus has found on the pages goes to the healer, and then the reviewer looks at them.

import { english } from '../../../core/messages/index.ts';
import { goToStep } from '../../../core/rules/draft.ts';
import { describeFinding, openFindings } from '../../../core/rules/findings.ts';
import { freeKey } from '../../../core/rules/keys.ts';
import { hasJudge } from '../../../core/rules/run.ts';
import { heedsWords } from '../../../core/rules/settings.ts';
import type { Task } from '../../../core/rules/state/task.ts';
import { addTask } from '../../../core/rules/tasks.ts';
import { briefOf } from '../coverage.ts';
import { buildSays } from '../messages/index.ts';
import { blemishesOf, breakagesOf, inspections, lastFindings, pageShortfalls, pagesOf } from '../pages.ts';
import type { BuildDraft, BuildRun } from '../state.ts';
import { rollbackNotes } from './rollbacks.ts';

export const MOST_INSPECTIONS = 3;
const REPAIR = '@pages-';

export const isPageRepair = ({ key }: Task) => key.startsWith(REPAIR);

/** Returns whether there is more to do. */
export const improvePages = (draft: BuildDraft) => pagesOf(draft.run) !== null && (repair(draft) || inspect(draft));

/** By heading. A finding is mended only if another inspection can follow, to see that it was. */
function flawsToMend(run: BuildRun, isFirst: boolean): [heading: string, items: string[]][] {
  const isOpen = run.own.inspected === run.tests.commit && inspections(run).length < MOST_INSPECTIONS;
  return [
    ['Broken', breakagesOf(run).map((one) => english(one))],
    ['Blemishes', isFirst ? blemishesOf(run).map((one) => english(one)) : []],
    ['What the reviewer saw in the screenshots', isOpen ? openFindings(lastFindings(run)).map(describeFinding) : []],
  ];
}

function repair(draft: BuildDraft): boolean {
  const { run } = draft;
  const earlier = run.tasks.filter(isPageRepair);
  if (earlier.length >= run.settings.limits.healerLoops || !heedsWords(run.settings, 'healer')) return false;
  const flaws = flawsToMend(run, earlier.length === 0).filter(([, items]) => items.length > 0);
  const isGivenUp = (item: string) =>
    earlier.some(({ status, instructions }) => status !== 'completed' && instructions.includes(item));
  if (flaws.flatMap(([, items]) => items).every(isGivenUp)) return false;
  const undone = rollbackNotes(earlier);
  const lists = flaws.map(([heading, items]) => [`### ${heading}`, ...items.map((item) => `- ${item}`)].join('\n'));
  const instructions = [...lists, ...undone].join('\n\n');
  const isOptional = pageShortfalls(run).length === 0;
  addTask(draft, {
    key: freeKey(run, REPAIR),
    role: 'healer',
    title: buildSays.mendPages,
    spec: { type: 'repair', scenarios: [] },
    instructions,
    isOptional,
  });
  goToStep(draft, 'mend');
  return true;
}

function inspect(draft: BuildDraft): boolean {
  const { run } = draft;
  const [role, purpose, build] = ['reviewer', 'inspect', run.own] as const;
  const isDue = build.inspected !== run.tests.commit && inspections(run).length < MOST_INSPECTIONS;
  const hasSubject =
    build.pages?.some(({ desktop }) => desktop) || briefOf(run).asked.some(({ kind }) => kind !== 'behaviour');
  if (!isDue || !hasSubject || !run.settings.review || !hasJudge(run, { role }, purpose)) return false;
  build.inspected = run.tests.commit;
  addTask(draft, {
    key: freeKey(run, '@look-'),
    role,
    title: buildSays.lookAtPages,
    spec: { type: 'inspection' },
    isOptional: true,
    attempt: { findings: openFindings(lastFindings(run)) },
  });
  goToStep(draft, 'inspect');
  return true;
}

/** Only the last verdict is about the app as it is. The log has the earlier ones. */
export function afterInspection(draft: BuildDraft): void {
  const last = lastFindings(draft.run);
  for (const { attempt } of inspections(draft.run)) if (attempt !== last) attempt.findings = null;
  goToStep(draft, 'choose');
}
