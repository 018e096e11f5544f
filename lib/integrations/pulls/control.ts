// What a user sees of pull requests, and does to them.

import { say, wordsOf } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import type { Engine } from '../../service/engine/engine.ts';
import { type ListedPull, NOTHING_USED, savePull } from '../../service/store/pulls.ts';
import type { PullJson } from '../../shared/api/pulls.ts';
import { cancelOpenRuns, withLine } from './line.ts';
import { waitFor } from './tending/look.ts';

export const pullJson = ({ pull, runs, dir }: ListedPull, language: Language): PullJson => ({
  ...{ number: pull.number, url: pull.url, title: pull.title, dir, branch: pull.branch, status: pull.status },
  ...{ waitsFor: pull.wait.on, detail: wordsOf(pull.wait.detail, language) },
  ...{ rounds: pull.rounds, isHeld: pull.held !== null, runs: runs.map(({ id }) => id) },
});

/** Cancels the line's run, and starts no other. Zeus still cleans up after a merge. */
export const stopLine = (engine: Engine, id: string) =>
  withLine(engine, id, async (line) => {
    const wait = waitFor('stopped', say.pull.wait.stopped);
    if (line.pull?.status === 'open') await savePull(engine.db, { ...line.pull, held: 'stopped', wait });
    await cancelOpenRuns(engine, line);
  });

/** With its rounds and its budget anew, and another try at a failure or a conflict that is still there. */
export const resumeLine = (engine: Engine, id: string) =>
  withLine(engine, id, async ({ pull }) => {
    if (pull?.status !== 'open') return;
    const seen = pull.seen.filter((event) => !/^(ci|merge|push) /.test(event));
    const wait = waitFor('ci', say.pull.wait.firstLook);
    await savePull(engine.db, { ...pull, held: null, used: NOTHING_USED, seen, wait });
  });
