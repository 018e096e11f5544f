// Verifies each commit at the head of a watched repository's pull requests. A stranger's code waits for a writer's word.

import type { LRUCache } from 'lru-cache';
import { say, wordsOf } from '../../../core/messages/index.ts';
import { code } from '../../../core/messages/markdown.ts';
import type { Message } from '../../../core/messages/message.ts';
import { causeOf } from '../../../core/messages/problem.ts';
import { KINDS } from '../../../kinds/index.ts';
import type { Comment, Forge, Pull } from '../../../project/forges/forge.ts';
import { isByZeus, standingsOf } from '../../../project/forges/quoting.ts';
import type { OnForge } from '../../../project/forges/remotes.ts';
import { visibleText } from '../../../project/forges/text.ts';
import type { Engine } from '../../../service/engine/engine.ts';
import { listPulls } from '../../../service/store/pulls.ts';
import { findRuns } from '../../../service/store/read-runs.ts';
import type { Repository } from '../../../service/store/repositories.ts';
import { cancelOpenRuns, startErrand } from '../line.ts';
import { keepVerdictComment } from './comment.ts';

const MOST_AT_ONCE = 2;
/** A shorter start of a commit's id could be matched by a commit that is made for the purpose. */
const ID_LENGTH = 16;

/** A forge counts in seconds, so a comment may come after a look and leave the pull request's time as it was. */
const SAME_TIME_MS = 1000;

/** How a pull request stood, since when, and whether it then needed nothing. */
export interface Seen {
  mark: string;
  since: number;
  isSettled?: boolean;
}

const wordFor = ({ head }: Pull) => `/zeus verify ${head.slice(0, ID_LENGTH)}`;

/** The word names a commit, so nothing that is pushed after it runs on its strength. */
async function mayRun(forge: Forge, pull: Pull, bots: string[]): Promise<boolean> {
  const standing = (await standingsOf(forge, [pull.author], bots)).get(pull.author.login);
  if (!pull.isFromElsewhere && (standing === 'writer' || standing === 'followed')) return true;
  const hasWord = ({ body }: Comment) =>
    visibleText(body)
      .split('\n')
      .some((line) => line.trim().replace(/^`|`$/g, '').toLowerCase() === wordFor(pull));
  const said = (await forge.pullComments(pull.number)).filter((comment) => !isByZeus(comment) && hasWord(comment));
  return [
    ...(
      await standingsOf(
        forge,
        said.map(({ author }) => author),
      )
    ).values(),
  ].includes('writer');
}

/** Returns whether the pull request needs nothing more as it stands. */
async function attend(
  engine: Engine,
  { forge, place }: OnForge,
  { dir, settings }: Repository,
  pull: Pull,
): Promise<boolean> {
  const all = `verify ${place?.url}/${place?.path}#`;
  const [prefix, language] = [`${all}${pull.number} `, settings.verify?.language];
  const key = prefix + pull.head;
  const openRuns = (startsWith: string) =>
    findRuns(engine.db, { closedAt: null, idempotencyKey: { startsWith } }, MOST_AT_ONCE);
  if ((await findRuns(engine.db, { idempotencyKey: key })).length > 0) return true;
  await cancelOpenRuns(engine, { runs: (await openRuns(prefix)).map(({ run }) => run) });
  if (!(await mayRun(forge, pull, settings.bots))) {
    const text = wordsOf(say.pull.awaitsWord({ word: code(wordFor(pull)) }), language ?? 'en');
    await keepVerdictComment(engine, forge, pull, text);
    return true;
  }
  if ((await openRuns(all)).length >= MOST_AT_ONCE) return false;
  const kind = KINDS.find(({ verdictToPost }) => verdictToPost);
  await startErrand(
    engine,
    { dir, language, ref: `#${pull.number}`, pr: true },
    { cause: 'pull', from: pull.head },
    { key, kind },
  );
  return true;
}

/**
 * One look, which returns what went wrong. Zeus's own pull requests are left out, since they have their verdict.
 */
export async function verifyPulls(
  engine: Engine,
  repository: Repository,
  reach: () => Promise<OnForge>,
  seen: LRUCache<string, Seen>,
): Promise<Message | null> {
  const problems: Message[] = [];
  try {
    const remotes = await reach();
    const own = (await listPulls(engine.db, { status: 'open' })).map(({ pull }) => pull.url);
    for (const pull of (await remotes.forge.openPulls()).filter(({ url }) => !own.includes(url))) {
      const mark = `${pull.head} ${pull.updatedAt}`;
      const before = seen.get(pull.url);
      const now = before?.mark === mark ? before : { mark, since: Date.now() };
      if (now.isSettled) continue;
      const isLate = Date.now() - now.since > SAME_TIME_MS;
      const isSettled = await attend(engine, remotes, repository, pull).catch(
        (error) => void problems.push(causeOf(error)),
      );
      seen.set(pull.url, { ...now, isSettled: isLate && isSettled === true });
    }
  } catch (error) {
    problems.push(causeOf(error));
  }
  return problems[0] ?? null;
}
