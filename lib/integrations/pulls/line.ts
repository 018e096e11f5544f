// A line is a run with its follow-ups. They share a branch on the remote, and a pull request.

import { createHmac } from 'node:crypto';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { ignoreRefusal } from '../../core/rules/draft.ts';
import type { PullState } from '../../core/rules/state/pull.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { isOver } from '../../core/rules/state/statuses.ts';
import { KINDS, kindOf } from '../../kinds/index.ts';
import type { Kind } from '../../kinds/kind.ts';
import type { Engine } from '../../service/engine/engine.ts';
import { startRun } from '../../service/runs/start.ts';
import { findPull } from '../../service/store/pulls.ts';
import { runsOfLine } from '../../service/store/read-runs.ts';
import { fleetSecret } from '../../service/store/settings.ts';
import type { Errand } from '../../shared/api/errand.ts';
import type { RunRequest } from '../../shared/api/request.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';

const [REQUEST_KEPT, RECAP_KEPT] = [2000, 10_000];

export interface Line {
  /** The first run first. */
  runs: Run[];
  pull: PullState | null;
}

/** One thing at a time is done to a line, always at its home. Lines share a few lock files. */
export async function withLine<T>({ db, home }: Engine, id: string, use: (line: Line) => Promise<T>): Promise<T> {
  return withFileLock(join(home, 'lines', `${id.slice(0, 2)}.lock`), async () =>
    use({ runs: await runsOfLine(db, id), pull: await findPull(db, id) }),
  );
}

export function refuseIfAtWork({ runs }: Line): void {
  const open = runs.find(({ closed }) => !closed);
  if (open) throw new Problem(409, 'run_open', say.pull.lineAtWork({ run: open.id }));
}

export async function cancelOpenRuns(engine: Engine, { runs }: Pick<Line, 'runs'>): Promise<void> {
  for (const { id } of runs.filter((run) => !isOver(run)))
    await engine.send(id, { type: 'cancel' }).catch(ignoreRefusal);
}

/** What people have asked of a line, as far as it suits a prompt: the first request, and the latest. */
export function requestsOf({ runs }: Line): string[] {
  const requests = runs.flatMap((run) =>
    run.isRound ? [] : (kindOf(run).recap?.(run).slice(0, RECAP_KEPT) ?? run.description.slice(0, REQUEST_KEPT)),
  );
  return requests.filter((_, index) => index === 0 || index >= requests.length - 4);
}

/** For a run that builds on this one's branch. */
export const forkOf = ({ applied, forkedAt, base }: Run) => (applied?.ok ? undefined : (forkedAt ?? base));

/** A model's name means nothing to another agent. */
export const settingsWith = ({ settings }: Run, agent = settings.agent) =>
  agent === settings.agent ? settings : { ...settings, agent, model: undefined };

export function errandRequest(
  request: object,
  errand: Errand,
  kind = KINDS.find(({ takesErrands }) => takesErrands),
): RunRequest {
  if (!kind) throw new Problem(409, 'unknown_kind', say.pull.noKindForErrands);
  return { ...kind.request.parse({ ...request, kind: kind.name }), errand };
}

export const startErrand = async (
  engine: Engine,
  request: object,
  errand: Errand,
  { key, kind }: { key?: string; kind?: Kind } = {},
) => (await startRun(engine, errandRequest(request, errand, kind), key)).id;

/** A marker ends each comment of Zeus's, and shows after a kill that it has been posted. A stranger can't guess the next one. */
export async function markers({ db }: Engine): Promise<(key: string) => string> {
  const secret = await fleetSecret(db);
  return (key) => `<!-- zeus:${createHmac('sha256', secret).update(`comment ${key}`).digest('hex').slice(0, 20)} -->`;
}
