import { isDeepStrictEqual } from 'node:util';
import { say } from '../../../core/messages/index.ts';
import { causeOf, codeOf, Problem } from '../../../core/messages/problem.ts';
import type { OnForge } from '../../../project/forges/remotes.ts';
import type { Engine } from '../../../service/engine/engine.ts';
import { savePull } from '../../../service/store/pulls.ts';
import { settingsFor } from '../../../service/store/repositories.ts';
import { logger } from '../../../system/machine/logger.ts';
import { cancelOpenRuns, withLine } from '../line.ts';
import { mendCi } from './ci.ts';
import { answerComments } from './comments.ts';
import { awaitMerge, cleanUp } from './ending.ts';
import { type Concern, type Look, type Wait, waitFor } from './look.ts';
import { pushWhatIsLeft, resolveConflict } from './merging.ts';
import { postReplies } from './replies.ts';
import { endRound } from './rounds.ts';

/** Comments that come meanwhile wait for the next round. */
const awaitRun: Concern = async ({ runs }) => {
  const open = runs.find(({ closed }) => !closed);
  if (!open) return null;
  const needsPerson = open.status === 'waiting' || open.status === 'paused';
  return needsPerson
    ? waitFor('you', say.pull.wait.run({ run: open.id }))
    : waitFor('zeus', open.description.slice(0, 200));
};

const heldWait = ({ held, used: { rounds } }: Look['pull']) =>
  held &&
  (held === 'spent' ? waitFor('you', say.pull.wait.spent({ rounds })) : waitFor('stopped', say.pull.wait.stopped));

/** The first that has something to wait for ends the look. */
const CONCERNS: Concern[] = [
  awaitRun,
  endRound,
  async (look) => (look.pull.held === 'stopped' ? null : postReplies(look)),
  async ({ pull }) => heldWait(pull),
  pushWhatIsLeft,
  resolveConflict,
  answerComments,
];

async function attend(look: Look): Promise<Wait> {
  for (const concern of CONCERNS) {
    const wait = await concern(look);
    if (wait) return wait;
  }
  const jobs = await look.remotes.forge.ciJobs(look.pull.head, 'head');
  return (await mendCi(look, jobs)) ?? awaitMerge(look, jobs);
}

function waitAfter(error: unknown): Wait {
  if (!(error instanceof Problem)) logger.warn(error);
  const code = String(codeOf(error));
  const on = code === 'forge_login' ? 'login' : /^(forge_limit|\w+_unreachable)$/.test(code) ? 'forge' : 'you';
  return waitFor(on, causeOf(error));
}

/** Looks at one pull request, and does what is due. Returns whether anything about it has changed. */
export const tend = (engine: Engine, id: string, reach: () => Promise<OnForge>) =>
  withLine(engine, id, async (line) => {
    const { db, site } = engine;
    const { pull, runs } = line;
    const [first] = runs;
    if (pull?.status !== 'open' || !first) return false;
    const before = structuredClone(pull);
    const save = () => savePull(db, pull);
    try {
      const remotes = await reach();
      const [live, now] = [await remotes.forge.pull(pull.number), db.clock.now()];
      if (live.head !== pull.head) Object.assign(pull, { head: live.head, headAt: now, rerun: null });
      pull.base = live.base;
      if (live.state === 'open') {
        const [discussion, settings] = [
          await remotes.forge.discussion(pull.number),
          await settingsFor(db, site, first.dir),
        ];
        pull.wait = await attend({ engine, remotes, settings, pull, live, discussion, runs, first, now, save });
      } else if (runs.some(({ closed }) => !closed)) {
        // A follow-up that a person asked for goes on, and keeps its branch.
        if (runs.some(({ closed, isRound }) => isRound && !closed)) await cancelOpenRuns(engine, line);
      } else {
        if (live.state === 'merged') await cleanUp({ remotes, pull, live, runs });
        Object.assign(pull, { status: live.state, wait: waitFor('nothing', say.pull.wait[live.state]), round: null });
      }
    } catch (error) {
      pull.wait = waitAfter(error);
    }
    if (isDeepStrictEqual(before, pull)) return false;
    await save();
    return true;
  });
