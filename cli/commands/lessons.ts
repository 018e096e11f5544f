import { lines, type Message, paragraphs } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { LessonJson, LessonsJson, OfferedJson } from '../../lib/shared/api/lessons.ts';
import type { Client } from '../client.ts';
import { EXIT } from '../exit-codes.ts';
import { cliSays } from '../messages/index.ts';
import { repositoryAt, repositoryQuery } from '../repository.ts';
import { withSession } from '../session.ts';
import { answer, onStopRequest } from '../terminal.ts';

type Action = (client: Client, dir: string, words: string[]) => Promise<[json: object, text: Message]>;

const lineOf = ({ id, pinned, text, paths }: LessonJson) =>
  withoutCodes(`${id} ${pinned ? '*' : ' '} ${text}${paths.length > 0 ? `  [${paths.slice(0, 3).join(', ')}]` : ''}`);

const list: Action = async (client, dir) => {
  const { body } = await client.call<LessonsJson>('GET', `/lessons?${repositoryQuery(dir)}`);
  const under = (heading: Message, some: LessonJson[]) => some.length > 0 && lines(heading, ...some.map(lineOf));
  const text = paragraphs(
    lines(...body.lessons.map(lineOf)) || cliSays.lesson.none,
    under(cliSays.lesson.proposed, body.proposed),
    under(cliSays.lesson.retired, body.retired),
  );
  return [body, text];
};

async function one(client: Client, ...request: Parameters<Client['call']>): ReturnType<Action> {
  const { body } = await client.call<LessonJson>(...request);
  return [body, lineOf(body)];
}

const at = (id = '') => `/lessons/${encodeURIComponent(id)}`;

/** Each with the fewest and the most words that it takes. */
const ACTIONS: Record<string, [least: number, most: number, Action]> = {
  list: [0, 0, list],
  add: [
    1,
    Infinity,
    (client, dir, words) => one(client, 'POST', '/lessons', { ...repositoryAt(dir), text: words.join(' ') }),
  ],
  edit: [2, Infinity, (client, _, [id, ...words]) => one(client, 'POST', at(id), { text: words.join(' ') })],
  pin: [1, 1, (client, _, [id]) => one(client, 'POST', at(id), { pinned: true })],
  unpin: [1, 1, (client, _, [id]) => one(client, 'POST', at(id), { pinned: false })],
  accept: [1, 1, (client, _, [id]) => one(client, 'POST', at(id), { accepted: true })],
  delete: [1, 1, (client, _, [id]) => one(client, 'DELETE', at(id))],
  propose: [
    0,
    Infinity,
    async (client, dir, ids) => {
      const { body } = await client.call<OfferedJson>('POST', '/lessons/propose', {
        ...repositoryAt(dir),
        ids: ids.length > 0 ? ids : undefined,
      });
      return [body, cliSays.lesson.offered({ branch: body.branch, path: body.path, count: body.added.length })];
    },
  ],
};

export function lessons(
  given: string | undefined,
  words: string[],
  options: { dir: string; json?: boolean },
): Promise<number> {
  const name = given ?? 'list';
  const [least = 0, most = 0, act] = (Object.hasOwn(ACTIONS, name) && ACTIONS[name]) || [];
  if (!act || words.length < least || words.length > most) throw new Problem(400, 'invalid', cliSays.lesson.usage);
  return withSession('read', onStopRequest(), async ({ client }) => {
    answer(options, ...(await act(client, options.dir, words)));
    return EXIT.ok;
  });
}
