// How smoothly a run of 200 tasks and 100,000 lines scrolls: the time between frames while its log and board move.

import { chromium, type Locator } from '@playwright/test';
import { CHROMIUM_ARGS, requireChromium } from '../lib/project/browser/chromium.ts';
import { percentile } from './support/figures.ts';
import { startZeus } from './support/zeus.ts';

const [FRAMES, REPEATS] = [300, 3];
const AGENT = `case $ZEUS_ROLE in
  planner) mkdir -p docs/zeus/sections; cd docs/zeus; echo Plan >claude-plan.md; echo First >sections/a.md
    printf 'Pages: no\\nKeeps data: no\\nAccounts: no\\n' >claude-brief.md
    for n in $(seq 199); do printf -- '---\\ndependsOn: [a]\\n---\\nMore' >sections/t$n.md; done ;;
  *) seq -f 'This is line %g of the log' 100000; sleep 600 ;;
esac`;

/** The milliseconds between frames while an element scrolls by `step` pixels in each. */
const framesOf = (box: Locator, step: number) =>
  box.evaluate(
    async (element, [pixels = 0, frames = 0]) => {
      const times: number[] = [];
      for (let frame = 0; frame <= frames; frame += 1) {
        times.push(await new Promise(requestAnimationFrame));
        element.scrollTop = (frame * pixels) % (element.scrollHeight - element.clientHeight);
      }
      return times.slice(1).map((time, index) => time - (times[index] ?? 0));
    },
    [step, FRAMES],
  );

const server = await startZeus(undefined, { ZEUS_AGENT_COMMAND: AGENT });
const browser = await chromium.launch({ executablePath: await requireChromium(), args: CHROMIUM_ARGS });
try {
  const { link } = server;
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  await page.goto(link.href);
  const data = { kind: 'build', description: 'a CLI tool', agent: 'command', review: false };
  const { id } = await (await page.request.post(`${link.origin}/api/runs`, { data })).json();
  await page.goto(`${link.origin}/runs/${id}`);
  await page.getByText('line 100000 of').waitFor();
  const began = performance.now();
  await page.reload();
  await page.getByText('line 100000 of').waitFor();
  console.log(`Opening the run: ${((performance.now() - began) / 1000).toFixed(1)} s`);

  const [log, board] = [page.getByRole('log'), page.getByRole('region', { name: 'Waiting' }).getByRole('list')];
  const cases = {
    'log, 60 px a frame': [log, 60],
    'log, 6,000 px a frame': [log, 6000],
    'board, 60 px a frame': [board, 60],
  } as const;
  for (const [name, [box, step]] of Object.entries(cases)) {
    await box.scrollIntoViewIfNeeded();
    const frames: number[] = [];
    for (let repeat = 0; repeat < REPEATS; repeat += 1) frames.push(...(await framesOf(box, step)));
    const at = (share: number) => percentile(frames, share).toFixed(1);
    console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
  }
} finally {
  await browser.close();
  await server.stop();
}
