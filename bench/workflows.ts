// For docs/measurements.md: what a step costs that does nothing.

import { execFileSync } from 'node:child_process';
import type { RunJson } from '../lib/kinds/types.ts';
import { repeat, spread } from './support/figures.ts';
import { watch, writeFiles } from './support/runs.ts';
import { withZeus } from './support/zeus.ts';

const STEPS = 200;
const SHAPES = { 'one after another': (index: number) => (index > 0 ? `s${index - 1}` : ''), 'side by side': () => '' };

await withZeus(async (zeus) => {
  for (const [shape, needsOf] of Object.entries(SHAPES)) {
    const steps = Array.from(
      { length: STEPS },
      (_, index) => `  s${index}: { needs: [${needsOf(index)}], run: echo ${index} }`,
    );
    const dir = writeFiles({ '.zeus/workflows/many.yaml': ['steps:', ...steps].join('\n') });
    for (const args of ['init -q', 'add .', '-c user.name=Bench -c user.email=bench@localhost commit -qm Start'])
      execFileSync('git', args.split(' '), { cwd: dir });
    const times = await repeat(5, async () => {
      const startedAt = performance.now();
      const { id } = await zeus.api<RunJson>('/runs', { kind: 'workflow', workflow: 'many', dir });
      await watch(zeus, id, () => {});
      const ms = performance.now() - startedAt;
      if ((await zeus.api<RunJson>(`/runs/${id}`)).result !== 'SUCCESS') throw new Error(`Run ${id} did not succeed.`);
      return ms / STEPS;
    });
    console.log(`${STEPS} trivial steps, ${shape}, from the request to the end: ${spread(times)} ms each`);
  }
});
