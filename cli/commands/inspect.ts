import { setTimeout as sleep } from 'node:timers/promises';
import { lines, paragraphs } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import type { EventJson, InboxJson } from '../../lib/kinds/types.ts';
import type { Client } from '../client.ts';
import { EXIT } from '../exit-codes.ts';
import { POLL_MS } from '../follow.ts';
import { cliSays } from '../messages/index.ts';
import { decisionText, eventLines, runLine, runSummary } from '../run-text.ts';
import { withSession } from '../session.ts';
import { spendText } from '../spend-text.ts';
import { answer, onStopRequest } from '../terminal.ts';

const SPEND_ROWS = 7;

export async function newestRun(client: Client): Promise<string> {
  const [newest] = (await client.runs()).runs;
  if (!newest) throw new Problem(404, 'no_such_run', cliSays.noRunYet);
  return newest.id;
}

export function status(id: string | undefined, options: { json?: boolean }): Promise<number> {
  return withSession('read', onStopRequest(), async ({ client }) => {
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
    return EXIT.ok;
  });
}

export function logs(given: string | undefined, options: { json?: boolean; follow?: boolean }): Promise<number> {
  const stop = onStopRequest();
  return withSession('read', stop, async ({ client, owner }) => {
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
    return EXIT.ok;
  });
}

export function inbox(options: { json?: boolean }): Promise<number> {
  return withSession('read', onStopRequest(), async ({ client }) => {
    const { body } = await client.call<InboxJson>('GET', '/decisions');
    const entries = body.decisions.map((decision) =>
      lines(
        `${decision.id}  ${decision.run.description.split('\n')[0]}`,
        cliSays.inFolder({ dir: decision.run.dir }),
        decisionText(decision),
      ),
    );
    answer(options, body, paragraphs(...entries) || cliSays.noDecisionOpen);
    return EXIT.ok;
  });
}
