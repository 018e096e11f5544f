// What the embedded server takes, with its database and its helper. It reads /proc, and so needs Linux.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { repeat, spread, sum } from '../support/figures.ts';
import { carryOut, numbered, requestFor } from '../support/runs.ts';
import { newFolder, startZeus, withZeus, type Zeus } from '../support/zeus.ts';

/** V8 shrinks its heap once, 15 to 20 s after a start. */
const SETTLE_MS = 30_000;
const [IDLE_MS, AFTER_OUTPUT_MS, TICKS_PER_SECOND, REPEATS] = [60_000, 45_000, 100, 5];

const proc = (pid: number, name: string) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
const family = (pid: number) => [pid, ...proc(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number)];

/** Pages that processes share are split among them. */
const megabytes = ({ pid }: Zeus) =>
  family(pid).map((one) => Number(/^Pss: +(\d+)/m.exec(proc(one, 'smaps_rollup'))?.[1]) / 1024);
const ticks = ({ pid }: Zeus) =>
  sum(family(pid).flatMap((one) => proc(one, 'stat').split(' ').slice(13, 15).map(Number)));
const shown = (parts: number[]) => `${sum(parts).toFixed(0)} MB (${parts.map((part) => part.toFixed(0)).join(' + ')})`;

async function atRestAndAfterOutput(zeus: Zeus): Promise<void> {
  await fetch(zeus.link.origin).then((page) => page.text());
  await sleep(SETTLE_MS);
  const before = ticks(zeus);
  await sleep(IDLE_MS);
  const idle = megabytes(zeus);
  console.log(
    `Idle CPU: ${((100 * (ticks(zeus) - before)) / TICKS_PER_SECOND / (IDLE_MS / 1000)).toFixed(1)}% of a core`,
  );
  console.log(`Idle memory: ${shown(idle)}`);

  const script = `yes '${'word '.repeat(20)}' | head -c 50000000`;
  await carryOut(zeus, requestFor(numbered(20).map((key) => ({ key, script }))));
  await sleep(AFTER_OUTPUT_MS);
  const after = megabytes(zeus);
  console.log(`After 1 GB of output: ${shown(after)}, ${((100 * sum(after)) / sum(idle) - 100).toFixed(0)}% over idle`);
}

export async function footprint(): Promise<void> {
  const env = { ZEUS_HOME: newFolder() };
  await withZeus((zeus) => carryOut(zeus, requestFor([{ key: 'a' }])), env);
  const starts = await repeat(REPEATS, async () => {
    const began = performance.now();
    const zeus = await startZeus(undefined, env);
    const api = await zeus.api('/runs').then(() => (performance.now() - began) / 1000);
    await fetch(zeus.link.origin).then((page) => page.text());
    const page = (performance.now() - began) / 1000;
    await zeus.stop();
    return { api, page };
  });
  const [api, page] = [starts.map((start) => start.api), starts.map((start) => start.page)];
  console.log(
    `Warm start: the runs are listed after ${spread(api, 1)} s, the first page comes after ${spread(page, 1)} s`,
  );
  await withZeus(atRestAndAfterOutput, env);
}
