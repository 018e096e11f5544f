import { word } from '../../../../lib/core/messages/index.ts';
import { sentences } from '../../../../lib/core/messages/message.ts';
import { Fault } from '../../../../lib/core/messages/problem.ts';
import type { RunJson } from '../../../../lib/kinds/types.ts';
import { cliSays } from '../../../messages/index.ts';
import { withSession } from '../../../session.ts';

/** Nobody is there to answer a question, so a run that has one is cancelled, and it says what was asked. */
export const verdictOn = (request: { dir: string; ref?: string }): Promise<RunJson> =>
  withSession('work', async (session) => {
    const { client } = session;
    const started = await client.start('/runs', { kind: 'verify', ...request });
    const run = await session.waitWhile(started.run, ({ settled }) => !settled);
    if (run.status === 'finished' && run.verify?.isGiven) return run;
    if (!run.finishedAt) await client.act(run.id, 'cancel');
    const asked = run.decisions.find(({ status }) => status === 'open')?.question;
    throw new Fault(
      (asked && sentences(asked, cliSays.hook.answerOnce)) ?? run.halt ?? run.shortfalls[0] ?? word(run.status),
    );
  });
