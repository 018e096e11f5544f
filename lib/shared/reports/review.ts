// A finished change as a person reviews it. The page, the terminal and the report all show these sections in this order.

import { say } from '../../core/messages/index.ts';
import { joined, type Message } from '../../core/messages/message.ts';
import { checkRemarks, fewOf } from '../../core/rules/checks.ts';
import type { Evidence } from '../../core/rules/evidence.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { blemishesOn, playedBy, unreachedFrom } from '../../core/rules/pages.ts';
import { findingsOf, general, type Remark, weakSpotsIn } from '../../core/rules/remarks.ts';
import { closedFindingsOf, shortfallsOf, standingWork } from '../../core/rules/result.ts';
import { aboutRisk, risksOfRun } from '../../core/rules/risks.ts';
import { type Played, SIDES } from '../../core/rules/state/pages.ts';
import { isShown } from '../../core/rules/state/proof.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { isOver } from '../../core/rules/state/statuses.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { shortNameOf } from '../../core/rules/test-names.ts';
import { fromTop, projectOf } from '../../system/git/project.ts';
import { doubtsOf, howProved } from './evidence.ts';

export const SECTION_NAMES = ['toDo', 'claims', 'risks', 'findings', 'notes'] as const;

const TITLES = { ...say.review, risks: say.risk.heading };

export interface ReviewItem extends Omit<Remark, 'weight'> {
  weight: Remark['weight'] | 'shown';
  /** Its words name the place already. */
  namesPlace?: boolean;
  /** For a claim: what shows it or why nothing does, and the tests that were tried for it. */
  evidence?: Message;
  tests?: string[];
  /** The task in whose work its line is counted. */
  task?: string;
}

/** What a kind whose runs are reviewed says of one. */
export interface Reviewed {
  /** Where the work is not the run's own. */
  range?: { base: string; tip: string };
  /** In place of all that Zeus would tell from the tasks. Claims that are not proved are among them. */
  remarks?: Remark[];
  pages?: Played[];
}

/** The parts of a kind's reporting that a review needs. */
export interface Reviewing<Own = unknown> {
  evidence(run: Run<Own>): Evidence[];
  /** What is left to do, although it does not bear on the result. */
  left?(run: Run<Own>): Message[];
  review?(run: Run<Own>): Reviewed;
}

export interface RunReview extends Pick<Reviewed, 'range'> {
  sections: { name: (typeof SECTION_NAMES)[number]; title: Message; items: ReviewItem[] }[];
  pages: Played[];
}

function evidenceFor(row: Evidence): Message {
  const { strength, by, tests = [], isJudgement, proof } = row;
  const named = fewOf(tests.length > 0 ? tests.map(shortNameOf) : by);
  if (strength === 'needs_no_test') return say.review.noTestNeeded;
  if (strength !== 'proved')
    return joined(
      [say.review.unproved({ why: doubtsOf(row) }), tests.length > 0 && say.proof.tests({ tests: named })],
      ' ',
    );
  const reason = isJudgement && proof?.untestable;
  return joined([howProved(row, named), reason && say.proof.untestable({ reason })], ' ');
}

const claimOf = (row: Evidence): ReviewItem => ({
  ...general('unproved', row.feature),
  ...(isShown(row) && { weight: 'shown' }),
  ...{ evidence: evidenceFor(row), tests: row.tests, task: row.task },
});

const notes = (texts: Message[]) => texts.map((text) => general('note', text));

const missingPictures = (pages: Played[]) =>
  pages.flatMap((page) => {
    // A page that is only opened may well be new.
    const side = (page.title ? SIDES : (['after'] as const)).findLast((one) => !page[one] && page.problems?.[one]);
    return side ? say.pages.notPictured({ page: page.title ?? page.path, cause: page.problems?.[side] ?? '' }) : [];
  });

function notesOn(task: Task): Remark[] {
  const { diff, ruling } = task.testGuard;
  return [...notes(diff && ruling ? [say.review.testsChanged({ ruling: ruling.notes })] : []), ...weakSpotsIn(task)];
}

/** Null for a run that is still at work, or that has no work to review. */
export function reviewOf(subject: RunWithRules, own: Reviewing): RunReview | null {
  const { run } = subject;
  if (!own.review || !isOver(run)) return null;
  const tasks = standingWork(subject);
  const { range, remarks, pages = tasks.flatMap(playedBy) } = own.review(run);
  if (!range && tasks.length === 0) return null;
  const ofTasks = (find: (task: Task) => Remark[]) =>
    remarks ? [] : tasks.flatMap((task) => find(task).map((remark) => ({ ...remark, task: task.key })));
  // A reviewer names files from the project's folder.
  const fromFolder = (item: ReviewItem) => {
    const project = projectOf(run);
    return item.file && !item.file.startsWith(`${project.subfolder}/`)
      ? { ...item, file: fromTop(project, item.file) }
      : item;
  };
  const items: Record<(typeof SECTION_NAMES)[number], ReviewItem[]> = {
    toDo: [
      ...(remarks ?? []).filter(({ weight }) => weight !== 'note'),
      ...(remarks ? (run.notPushed ? [run.notPushed.cause] : []) : shortfallsOf(subject, true)).map((text) =>
        general('unproved', text),
      ),
    ],
    claims: own
      .evidence(run)
      .filter((row) => !remarks || isShown(row))
      .map(claimOf),
    risks: risksOfRun(subject).map((risk) => ({
      ...{ weight: 'note', file: risk.file, line: risk.line ?? null, task: risk.task },
      ...{ text: aboutRisk(risk), namesPlace: true },
    })),
    findings: ofTasks(findingsOf)
      .map(fromFolder)
      .sort((a, b) => Number(a.weight === 'note') - Number(b.weight === 'note')),
    notes: [
      ...notes([
        ...closedFindingsOf(subject),
        ...(own.left?.(run) ?? []),
        ...missingPictures(pages),
        ...unreachedFrom(pages),
        ...blemishesOn(pages),
      ]),
      ...ofTasks(notesOn),
      ...(remarks ?? []).filter(({ weight }) => weight === 'note'),
      ...notes(checkRemarks(run)),
    ],
  };
  const sections = SECTION_NAMES.map((name) => ({ name, title: TITLES[name], items: items[name] }));
  return { range, pages, sections: sections.filter((section) => section.items.length > 0) };
}
