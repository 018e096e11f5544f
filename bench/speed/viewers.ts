// From the moment at which an agent prints a line until each of many sockets has it.
import { join } from 'node:path';
import { percentile, repeat, spread, sum } from '../support/figures.ts';
import { requestFor, watch, writeFiles } from '../support/runs.ts';
import { withZeus, type Zeus } from '../support/zeus.ts';

const [VIEWERS, LINES, REPEATS] = [50, 10_000, 3];

/** Waits for the viewers, then prints a line for each millisecond. */
const PRINTER = `setTimeout(() => {
  let [line, began] = [0, Date.now()];
  setInterval(() => {
    for (; line < Math.min(${LINES}, Date.now() - began); line++) console.log(line, Date.now(), 'x'.repeat(60));
    if (line === ${LINES}) process.exit();
  }, 1);
}, 2000);`;

async function measure(zeus: Zeus) {
  const script = `node ${join(writeFiles({ 'print.cjs': PRINTER }), 'print.cjs')}`;
  const { id } = await zeus.api<{ id: string }>('/runs', requestFor([{ key: 'a', script }]));
  const delays: number[] = [];
  const view = async () => {
    let expected = 0;
    await watch(zeus, id, (events) => {
      const now = Date.now();
      const text = events.map((one) => (one.type === 'agent' && one.event.type === 'text' ? one.event.text : ''));
      for (const [, line, at] of text.join('').matchAll(/^(\d+) (\d+) /gm)) {
        if (Number(line) === expected) expected += 1;
        delays.push(now - Number(at));
      }
    });
    return LINES - expected;
  };
  const dropped = sum(await Promise.all(Array.from({ length: VIEWERS }, view)));
  return { dropped, p95: percentile(delays, 0.95) };
}

export const viewers = () =>
  withZeus(async (zeus) => {
    const results = await repeat(REPEATS, () => measure(zeus));
    const dropped = sum(results.map((result) => result.dropped));
    console.log(
      `95th percentile: ${spread(
        results.map(({ p95 }) => p95),
        0,
      )} ms; lines dropped or out of order: ${dropped}`,
    );
  });
