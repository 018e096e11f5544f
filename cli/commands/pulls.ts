import { lines, paragraphs } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { PullJson } from '../../lib/shared/api/pulls.ts';
import { describePush } from '../../lib/shared/reports/wording.ts';
import { readDescription } from '../description.ts';
import { cliSays } from '../messages/index.ts';
import { withSession } from '../session.ts';
import { postAndFollow } from '../start.ts';
import { answer } from '../terminal.ts';

type Options = { json?: boolean; agent?: string; question?: boolean };

export const push = (id: string, options: Options) =>
  withSession('read', async (session) => {
    const run = await session.client.act(id, 'push');
    const { pullRequest = null, title, text } = run.pushed ?? {};
    answer(options, run, paragraphs(describePush({ pullRequest }), text && cliSays.pull.openYourself, title, text));
    if (pullRequest) session.sayIfNoServer();
  });

export const followUp = async (id: string, request: string, options: Options) =>
  postAndFollow(
    `/runs/${encodeURIComponent(id)}/follow-up`,
    { description: await readDescription(request), agent: options.agent, question: options.question },
    options,
  );

const pullLines = ({ url, title, detail, runs: [run = ''] }: PullJson) =>
  withoutCodes(`${run}  ${url}  ${title}\n  ${detail}`);

export function pulls(action: string | undefined, id: string | undefined, options: Options): Promise<void> {
  if (action !== undefined && !(id && ['stop', 'resume'].includes(action)))
    throw new Problem(400, 'invalid', cliSays.pull.usage);
  return withSession(action === 'stop' ? 'work' : 'read', async (session) => {
    const { client } = session;
    if (id) {
      const body = await client.call<PullJson>('POST', `/runs/${encodeURIComponent(id)}/pull/${action}`);
      answer(options, body, pullLines(body));
    } else {
      const body = await client.call<{ pulls: PullJson[] }>('GET', '/pulls');
      answer(options, body, lines(...body.pulls.map(pullLines)) || cliSays.pull.none);
    }
    session.sayIfNoServer();
  });
}

export const choose = (id: string, task: string, entry: string, options: Options) =>
  postAndFollow(
    `/runs/${encodeURIComponent(id)}/tasks/${encodeURIComponent(task)}/choose`,
    { entry: Number(entry) },
    options,
  );
