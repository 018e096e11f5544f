// An issue that somebody with write access gives the watched label becomes a run, and then a pull request.

import { say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { causeOf } from '../../../core/messages/problem.ts';
import { CAP_UNITS } from '../../../core/rules/daily-cap.ts';
import { type Issue, isRefusal } from '../../../project/forges/forge.ts';
import { standingsOf } from '../../../project/forges/quoting.ts';
import type { OnForge } from '../../../project/forges/remotes.ts';
import { fetchBranch } from '../../../project/forges/transfer.ts';
import type { Engine } from '../../../service/engine/engine.ts';
import { findPull } from '../../../service/store/pulls.ts';
import { findRuns, runsOfLine } from '../../../service/store/read-runs.ts';
import type { Repository, Tracked } from '../../../service/store/repositories.ts';
import { readToday, savedSpending } from '../../../service/store/spend.ts';
import type { Watch } from '../../../shared/api/pulls.ts';
import { resumeLine, stopLine } from '../control.ts';
import { type Line, startErrand } from '../line.ts';
import { keepComment } from './comment.ts';

interface Tracker {
  engine: Engine;
  remotes: OnForge;
  repository: Repository;
  watch: Watch;
  /** Once an issue has had to wait in this look, no later one gets ahead of it. */
  hindrance?: Message | null;
}

const keyOf = ({ remotes: { place } }: Tracker, number: number | '') => `issue ${place?.url}/${place?.path}#${number}`;

const lineOf = async ({ db }: Engine, { run }: Tracked): Promise<Line> =>
  run ? { runs: await runsOfLine(db, run), pull: await findPull(db, run) } : { runs: [], pull: null };

const isAlive = ({ runs, pull }: Line) => pull?.status === 'open' || runs.some(({ closed }) => !closed);

async function whyNoRoom(tracker: Tracker): Promise<Message | null> {
  const { engine, watch } = tracker;
  const { db } = engine;
  const open = await db.prisma.run.count({
    where: { closedAt: null, idempotencyKey: { startsWith: keyOf(tracker, '') } },
  });
  if (open >= watch.maxRuns) return say.pull.atMostRuns({ count: watch.maxRuns });
  const today = await readToday(db, db.prisma, await savedSpending(db.prisma));
  return today && CAP_UNITS.some((unit) => today.spent[unit] >= (today.cap[unit] || Infinity)) ? say.pull.capped : null;
}

async function start({ engine, remotes, repository, watch }: Tracker, issue: number, key: string): Promise<string> {
  const { label, maxRuns, ...settings } = watch;
  const onto = await remotes.forge.defaultBranch();
  const from = (await fetchBranch(remotes, remotes.upstream, onto)) ?? undefined;
  return startErrand(
    engine,
    { ...settings, dir: repository.dir, pr: true },
    { cause: 'issue', issue, from, onto },
    { key },
  );
}

/** Acts on a labelling once. Returns why that has to wait, if it does. */
async function takeUp(tracker: Tracker, { number, updatedAt }: Issue): Promise<Message | null> {
  const { engine, remotes, watch } = tracker;
  const { issues } = tracker.repository.tracking;
  const known = issues[number];
  if (known?.updatedAt === updatedAt && !known.isDropped) return null;
  const labelling = await remotes.forge.labelling(number, watch.label);
  if (!labelling) return null;
  const next = { run: null, ...known, event: labelling.id, updatedAt };
  const { by } = labelling;
  const standing =
    labelling.id !== known?.event &&
    (await standingsOf(remotes.forge, [by], tracker.repository.settings.bots)).get(by.login);
  if (standing === 'unknown') return say.pull.unknownLabeller({ number, login: by.login });
  if (standing === 'writer' || standing === 'followed') {
    const line = await lineOf(engine, next);
    // A run that has been stopped is still cleaning up.
    if (next.isDropped && line.runs.some(({ closed }) => !closed)) return null;
    if (next.run && isAlive(line)) await resumeLine(engine, next.run);
    else {
      const key = `${keyOf(tracker, number)} ${labelling.id}`;
      const [earlier] = await findRuns(engine.db, { idempotencyKey: key });
      tracker.hindrance ??= await whyNoRoom(tracker);
      if (!earlier && tracker.hindrance) return tracker.hindrance;
      next.run = earlier?.run.id ?? (await start(tracker, number, key));
    }
    next.isDropped = undefined;
  }
  issues[number] = next;
  return null;
}

/** A list can lag, and a merge closes the issue too. So the issue itself is asked, and its pull request. */
async function isWithdrawn({ remotes: { forge }, watch }: Tracker, number: number, { pull }: Line): Promise<boolean> {
  const issue = await forge.issue(number);
  if (issue?.isOpen && issue.labels.some((name) => name.toLowerCase() === watch.label.toLowerCase())) return false;
  return pull?.status !== 'open' || (await forge.pull(pull.number)).state === 'open';
}

async function follow(tracker: Tracker, number: number, tracked: Tracked, isLabelled: boolean): Promise<void> {
  const { engine, remotes, repository } = tracker;
  const line = await lineOf(engine, tracked);
  if (!isLabelled && !tracked.isDropped && (await isWithdrawn(tracker, number, line))) {
    if (tracked.run) await stopLine(engine, tracked.run);
    tracked.isDropped = true;
  }
  // An issue that has been deleted or locked takes no comment.
  await keepComment(engine, remotes.forge, { key: keyOf(tracker, number), number }, tracked, line).catch((error) =>
    isRefusal(error) && tracked.isDropped ? null : Promise.reject(error),
  );
  if (tracked.isDropped && !isLabelled && !isAlive(line)) delete repository.tracking.issues[number];
}

/** One look at a watched repository, which returns what went wrong. A fault with one issue holds up no other. */
export async function track(engine: Engine, repository: Repository, watch: Watch, reach: () => Promise<OnForge>) {
  const { tracking } = repository;
  const problems: (Message | null)[] = [];
  try {
    const tracker = { engine, repository, watch, remotes: await reach() };
    const labelled = (await tracker.remotes.forge.issues(watch.label)).sort((a, b) => a.number - b.number);
    for (const issue of labelled) problems.push(await takeUp(tracker, issue).catch(causeOf));
    for (const [key, tracked] of Object.entries(tracking.issues)) {
      const isLabelled = labelled.some(({ number }) => number === Number(key));
      problems.push(await follow(tracker, Number(key), tracked, isLabelled).then(() => null, causeOf));
    }
  } catch (error) {
    problems.push(causeOf(error));
  }
  return problems.find(Boolean) ?? null;
}
