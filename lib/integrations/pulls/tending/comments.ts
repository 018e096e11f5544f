import { say } from '../../../core/messages/index.ts';
import { code, oneLine } from '../../../core/messages/markdown.ts';
import { groupBy } from '../../../core/rules/group-by.ts';
import { cut } from '../../../core/rules/lessons.ts';
import type { Comment } from '../../../project/forges/forge.ts';
import { isByZeus, quoteComments, type Trust, trustIn } from '../../../project/forges/quoting.ts';
import { visibleText } from '../../../project/forges/text.ts';
import { type Concern, fetchHead, type Look } from './look.ts';
import { beginRound } from './rounds.ts';

const MOST_THREADS = 10;
const MOST_TAUGHT = 3;

const eventOf = ({ id }: Comment) => `comment ${id}`;
/** All that is in no thread makes one conversation. */
const threadOf = ({ thread }: Comment) => thread?.id ?? '';

async function partFor({ discussion }: Look, fresh: Comment[], index: number, isTrusted: Trust) {
  const { id = '', path, line, isOld } = fresh[0]?.thread ?? {};
  const before = discussion.comments.filter((one) => threadOf(one) === id && !fresh.includes(one));
  const place = path && `${path}${line ? `:${line}` : ''}`;
  const instructions = [
    place
      ? `The comment is on ${code(place)}${isOld ? ', a line that the pull request removes' : ''}. Later commits may have moved that line.`
      : 'The comment is on the pull request as a whole. Comments on single lines are tasks of their own.',
    before.length > 0 && `### Earlier in this conversation\n\n${await quoteComments(before, isTrusted)}`,
    `### New\n\n${await quoteComments(fresh, isTrusted)}`,
  ];
  const title = path ? `Address the review of ${path}` : 'Address the review';
  return {
    key: `${String(index + 1).padStart(2, '0')}-comment`,
    title,
    instructions: instructions.filter(Boolean).join('\n\n'),
    comments: fresh.slice(-MOST_TAUGHT).map(({ body }) => cut(oneLine(visibleText(body)))),
  };
}

/** Each conversation in which somebody with write access has said something new becomes a task. */
export const answerComments: Concern = async (look) => {
  const { pull, discussion, remotes } = look;
  const isTrusted = trustIn(remotes.forge);
  const fresh: Comment[] = [];
  discussion.comments.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  for (const comment of discussion.comments.filter((one) => !pull.seen.includes(eventOf(one)) && !isByZeus(one))) {
    const counts = !comment.isSettled && visibleText(comment.body) !== '' && (await isTrusted(comment.author));
    if (counts) fresh.push(comment);
    else pull.seen.push(eventOf(comment));
  }
  const groups = [...groupBy(fresh, threadOf).values()].slice(0, MOST_THREADS);
  if (groups.length === 0) return null;
  const parts = [];
  for (const [index, group] of groups.entries()) parts.push(await partFor(look, group, index, isTrusted));
  return beginRound(
    look,
    groups.flat().map(eventOf),
    say.pull.round.comments({ number: pull.number }),
    { cause: 'comments', from: await fetchHead(look), parts },
    Object.fromEntries(parts.map(({ key }, index) => [key, groups[index]?.[0]?.thread ?? null])),
  );
};
