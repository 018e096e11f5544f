import { setTimeout as sleep } from 'node:timers/promises';
import { lines, paragraphs } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import type { EventJson, InboxJson } from '../../lib/kinds/types.ts';
import type { Client } from '../client.ts';
import { POLL_MS } from '../client.ts';
import { cliSays } from '../messages/index.ts';
import { decisionText, eventLines, runLine, runSummary } from '../run-text.ts';
import { printAnswer, withSession } from '../session.ts';
import { spendText } from '../spend-text.ts';
import { answer } from '../terminal.ts';

const SPEND_ROWS = 7;

export async function newestRun(client: Client): Promise<string> {
  const [newest] = (await client.runs()).runs;
  if (!newest) throw new Problem(404, 'no_such_run', cliSays.noRunYet);
  return newest.id;
}

export function status(id: string | undefined, options: { json?: boolean }): Promise<void> {
  return withSession('read', async ({ client }) => {
    if (id) {
      const run = await client.run(id);
      answer(options, run, runSummary(run));
    } else {
      const [page, spend] = await Promise.all([client.runs(), client.spend()]);
      const runs = page.runs.map(runLine).join('\n') || cliSays.noRunsYet;
      answer(
        options,
        { ...page, spend },
        spend.total.turns > 0 ? paragraphs(runs, spendText(spend, SPEND_ROWS)) : runs,
      );
    }
  });
}

export function logs(given: string | undefined, options: { json?: boolean; follow?: boolean }): Promise<void> {
  return withSession('read', async ({ client, owner, stop }) => {
    const id = given ?? (await newestRun(client));
    const events: EventJson[] = [];
    let next = 0;
    for (let more = true; more; more && (await sleep(POLL_MS))) {
      // With no other process there are no workers, and so nothing to wait for.
      more = Boolean(options.follow && owner) && !stop.aborted && !(await client.run(id)).settled;
      for await (const event of client.events(id, next)) {
        next = event.seq;
        if (options.json) events.push(event);
        else for (const line of eventLines(event, true)) answer(options, null, line);
      }
    }
    if (options.json) answer(options, { events, next }, '');
  });
}

const inboxEntry = (decision: InboxJson['decisions'][number]) =>
  lines(
    `${decision.id}  ${decision.run.description.split('\n')[0]}`,
    cliSays.inFolder({ dir: decision.run.dir }),
    decisionText(decision),
  );

export const inbox = (options: { json?: boolean }) =>
  printAnswer<InboxJson>(
    options,
    ['GET', '/decisions'],
    ({ decisions }) => paragraphs(...decisions.map(inboxEntry)) || cliSays.noDecisionOpen,
  );
