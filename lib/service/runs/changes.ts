// The diff of a finished change, with what its tests have shown of each line.

import { inWords, say } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { commitOf } from '../../core/rules/outcome.ts';
import { standingWork } from '../../core/rules/result.ts';
import {
  isMissed,
  type MarkedLine,
  type ProofDetails,
  proofDetailsSchema,
} from '../../core/rules/state/proof-details.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { givesVerdict } from '../../core/rules/variants.ts';
import { kindOf, withRules } from '../../kinds/index.ts';
import { isCode, isGenerated, isTest } from '../../project/checks/file-kinds.ts';
import { type ChangedFileJson, type ChangesJson, changesSchema, FILE_GROUPS } from '../../shared/api/review.ts';
import { findJson } from '../../shared/jobs/json-artifacts.ts';
import { type ReviewItem, type RunReview, reviewOf } from '../../shared/reports/review.ts';
import { findCommit, git, precedes, readFileAt, tryGit } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { rangeDiff } from '../../system/git/range-diff.ts';
import { folderMissing, isFolderMissing } from '../engine/missing-folder.ts';
import { artifactsOf } from '../store/artifacts.ts';
import type { Database } from '../store/database.ts';
import { findRuns } from '../store/read-runs.ts';
import { lineFinder } from './moved-lines.ts';

const AT_ONCE = { lines: 20_000, fileLines: 10_000, fileLength: 1_000_000, files: 300 };
const ONE_FILE = { lines: 50_000, fileLines: 50_000, fileLength: 5_000_000, files: 1 };

export interface Wanted {
  /** Leave out the work of the runs that it follows up. */
  onlyNew?: boolean;
  /** Give the diff of this file alone, even if it is large or generated. */
  path?: string;
}

/** In the order of their landing. A verification of a fix covers the fix and all before it. */
function measuredTasks(run: Run) {
  const tasks = standingWork(withRules(run)).toSorted((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  return tasks.some(givesVerdict) ? tasks.filter(givesVerdict).slice(-1) : tasks;
}

/** Where the branch that the work is meant for has been merged in, its commits are not part of the change. */
async function pastMerges(repo: string, base: string, tip: string): Promise<string> {
  const chain = (await git(repo, ['rev-list', '--first-parent', '--parents', `${base}..${tip}`]))
    .split('\n')
    .map((row) => row.split(' '));
  const [merged, first] = [chain.find((row) => row.length > 2)?.[2], chain.at(-1)?.[0]];
  return merged && first && !(await precedes(repo, first, merged)) ? merged : base;
}

/** Tasks that land in one batch have one time, so git is asked which of their commits came last. */
async function lastOf(repo: string, commits: string[]): Promise<string> {
  const { ok, stdout } = await tryGit(repo, ['merge-base', '--independent', ...commits]);
  return commits.findLast((commit) => !ok || stdout.includes(commit)) ?? '';
}

async function rangeOf(run: Run, { range }: RunReview, { onlyNew }: Wanted) {
  const { repo } = projectOf(run);
  const landed = measuredTasks(run).flatMap((task) => commitOf(task) ?? []);
  const own = range ?? {
    base: (onlyNew ? run.base : (run.forkedAt ?? run.base)) ?? `${landed[0]}^`,
    tip: await lastOf(repo, landed),
  };
  const [base, tip] = await Promise.all([findCommit(repo, own.base), findCommit(repo, own.tip)]);
  if (!base || !tip) throw new Problem(409, 'commits_gone', say.review.gone);
  return { base: range ? base : await pastMerges(repo, base, tip), tip };
}

/** A later task's word on a line replaces an earlier one's. */
async function evidenceOn(db: Database, runs: Run[], textAtTip: (path: string) => Promise<string>) {
  const marks = new Map<string, Map<number, MarkedLine>>();
  const [parts, tests]: [ProofDetails['parts'], ProofDetails['tests']] = [[], []];
  for (const run of runs)
    for (const { evidence } of measuredTasks(run)) {
      const stored = await findJson({ artifacts: artifactsOf(db, run.id) }, evidence.proof?.details);
      if (!stored) continue;
      const details = proofDetailsSchema.parse(stored);
      for (const { path, text, lines } of details.files) {
        const [find, own] = [lineFinder(text, await textAtTip(path)), marks.get(path) ?? new Map()];
        for (const marked of lines) {
          const line = find(marked.line);
          if (line) own.set(line, { ...marked, line, part: marked.part + parts.length });
        }
        marks.set(path, own);
      }
      parts.push(...details.parts);
      tests.unshift(...details.tests);
    }
  return { marks, parts, tests };
}

function groupOf(path: string, marks: MarkedLine[], items: ReviewItem[]): ChangedFileJson['group'] {
  if (marks.some(({ mark }) => isMissed(mark)) || items.some(({ file }) => file === path)) return 'attention';
  if (isGenerated(path)) return 'generated';
  return isTest(path) ? 'tests' : isCode(path, '') ? 'code' : 'other';
}

export async function changesOf(db: Database, run: Run, wanted: Wanted, language: Language): Promise<ChangesJson> {
  const review = reviewOf(withRules(run), kindOf(run).views);
  if (!review) throw new Problem(409, 'nothing_to_review', say.review.none({ run: run.id }));
  if (isFolderMissing(run)) throw folderMissing(run);
  const { repo } = projectOf(run);
  const { base, tip } = await rangeOf(run, review, wanted);
  const carried =
    run.forkedAt && run.carries?.length ? await findRuns(db, { id: { in: run.carries } }, run.carries.length) : [];
  const earlier = carried.map((stored) => stored.run).reverse();
  const texts = new Map<string, Promise<string | null>>();
  async function textAt(commit: string, path: string): Promise<string> {
    const key = `${commit}:${path}`;
    if (!texts.has(key)) texts.set(key, readFileAt(repo, commit, path));
    return (await texts.get(key)) ?? '';
  }

  /** A later task may have moved the line. */
  async function atTip(item: ReviewItem): Promise<ReviewItem> {
    const { file, line } = item;
    const task = run.tasks.find(({ key }) => key === item.task);
    const commit = task && commitOf(task);
    if (!file || !line || !commit || commit === tip) return item;
    return { ...item, line: lineFinder(await textAt(commit, file), await textAt(tip, file))(line) };
  }

  const { path: only } = wanted;
  const [diffs, { marks, parts, tests }, sections] = await Promise.all([
    rangeDiff(repo, [base, tip], only ? ONE_FILE : AT_ONCE, (path) => (only ? path === only : !isGenerated(path))),
    evidenceOn(db, wanted.onlyNew ? [run] : [...earlier, run], (path) => textAt(tip, path)),
    Promise.all(
      review.sections.map(async (section) => ({ ...section, items: await Promise.all(section.items.map(atTip)) })),
    ),
  ]);
  const items = sections.flatMap((section) => section.items);
  const files = diffs
    .filter(({ path }) => !only || path === only)
    .map((file) => {
      const own = [...(marks.get(file.path)?.values() ?? [])];
      return { ...file, marks: own, group: groupOf(file.path, own, items) };
    })
    .sort((a, b) => FILE_GROUPS.indexOf(a.group) - FILE_GROUPS.indexOf(b.group));
  return changesSchema.parse({ base, tip, earlier, files, parts, tests, sections: inWords(sections, language) });
}
