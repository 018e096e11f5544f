// How smoothly a run of 200 tasks and 100,000 lines scrolls: the time between frames while its log and board move.

import { chromium } from '@playwright/test';
import { CHROMIUM_ARGS, requireChromium } from '../lib/project/browser/chromium.ts';
import { printScrolling } from './support/frames.ts';
import { startZeus } from './support/zeus.ts';

const AGENT = `case $ZEUS_ROLE in
  planner) mkdir -p docs/zeus/sections; cd docs/zeus; echo Plan >claude-plan.md; echo First >sections/a.md
    printf 'Pages: no\\nKeeps data: no\\nAccounts: no\\n' >claude-brief.md
    for n in $(seq 199); do printf -- '---\\ndependsOn: [a]\\n---\\nMore' >sections/t$n.md; done ;;
  *) seq -f 'This is line %g of the log' 100000; sleep 600 ;;
esac`;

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
    await printScrolling(name, box, step);
  }
} finally {
  await browser.close();
  await server.stop();
}
