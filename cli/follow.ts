import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '../lib/core/messages/problem.ts';
import type { DecisionJson, RunJson } from '../lib/kinds/types.ts';
import { askInTerminal } from './ask.ts';
import { ConnectionLost, POLL_MS } from './client.ts';
import { EXIT, exitCodeOf } from './exit-codes.ts';
import { menuOf, textOf } from './kinds/texts.ts';
import { cliSays } from './messages/index.ts';
import { briefLines, eventLines, runSummary } from './run-text.ts';
import type { Session } from './session.ts';
import { answer, tell } from './terminal.ts';

/** Shows a run's progress until it needs nothing more from this command, then prints it and sets the exit code. */
export async function follow(session: Session, first: RunJson, after: number, options: { json?: boolean }) {
  const [{ id }, { stop }] = [first, session];
  const canAsk = process.stdin.isTTY && process.stderr.isTTY;
  // A brief run is not worth coming back to, and a paused one would stay in every list.
  const isBrief = textOf(first)?.brief !== undefined;
  let [run, seq, pausing] = [first, after, false];
  for (; ; await sleep(POLL_MS)) {
    try {
      if (stop.aborted && stop.reason !== 'SIGINT') break;
      if (stop.aborted && !pausing) {
        pausing = true;
        tell(isBrief ? cliSays.cancelling : cliSays.pausing);
        // Refused only when the run has ended meanwhile.
        await session.client.act(id, isBrief ? 'cancel' : 'pause').catch(() => {});
      }
      run = await session.client.run(id);
      for await (const event of session.client.events(id, seq)) {
        for (const line of isBrief ? briefLines(event) : eventLines(event, false)) tell(line);
        seq = event.seq;
      }
      const open = run.decisions.find(({ status }) => status === 'open');
      if (open && canAsk && !stop.aborted && run.status !== 'paused') await putToUser(session, id, open);
      else if (run.settled) break;
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error;
      await session.connect();
      if ((await session.client.run(id)).status !== 'paused') await session.client.act(id, 'resume').catch(() => {});
    }
  }
  answer(options, run, runSummary(run));
  if (run.pushed?.pullRequest && !isBrief) session.sayIfNoServer();
  process.exitCode = stop.aborted && run.status !== 'finished' ? EXIT.interrupted : exitCodeOf(run);
  return run;
}

async function putToUser({ client, stop }: Session, id: string, decision: DecisionJson): Promise<void> {
  const settled = new AbortController();
  const watch = setInterval(async () => {
    const run = await client.run(id).catch(() => null);
    if (stop.aborted || run?.decisions.find((other) => other.id === decision.id)?.status !== 'open') settled.abort();
  }, POLL_MS);
  const ask = menuOf(decision)?.ask ?? askInTerminal;
  const given = await ask(decision, settled.signal).finally(() => clearInterval(watch));
  if (!given) return;
  const sent = 'action' in given ? client.act(id, given.action) : client.answer(decision.id, given.option, given.note);
  await sent.catch((error) => tell(causeOf(error)));
}
