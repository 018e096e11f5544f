// What Zeus has to say in a pull request is noted first, and posted once.

import type { Message } from '../../../core/messages/message.ts';
import { isRefusal } from '../../../project/forges/forge.ts';
import { precedes } from '../../../system/git/git.ts';
import { forPosting } from '../description.ts';
import { markerFor } from '../line.ts';
import { type Concern, fetchHead, inItsWords, isNew, type Look } from './look.ts';

/** Only the first time for each key. */
export function queueReply(look: Look, key: string, message: Message): void {
  const { pull, first } = look;
  if (isNew(look, `said ${key}`))
    pull.owed.push({ key: `${pull.line} ${pull.number} ${key}`, text: forPosting(first, inItsWords(look, message)) });
}

export const postReplies: Concern = async (look) => {
  const { engine, pull, remotes, discussion } = look;
  const { forge, repo } = remotes;
  if (pull.owed.length === 0) return null;
  await look.save();
  const head = pull.owed.some(({ commit }) => commit) ? await fetchHead(look) : '';
  for (const reply of pull.owed) {
    if (reply.commit && !(await precedes(repo, reply.commit, head))) continue;
    const marker = await markerFor(engine, reply.key);
    const body = `${reply.text}\n\n${marker}`;
    // Its thread may have been deleted, or its line be gone.
    const elsewhere = (error: unknown) =>
      reply.thread && isRefusal(error) ? forge.reply(pull.number, body) : Promise.reject(error);
    if (!discussion.comments.some((comment) => comment.body.includes(marker)))
      await forge.reply(pull.number, body, reply.thread ?? undefined).catch(elsewhere);
    pull.owed = pull.owed.filter((other) => other !== reply);
    await look.save();
  }
  return null;
};
