// The speeds in docs/measurements.md. Name some benchmarks to run only those. Each CLONE@COMMIT is a real change to time.

import { cpus } from 'node:os';
import { batches } from './batches.ts';
import { changes, idlePulls } from './changes.ts';
import { commands } from './commands.ts';
import { comparing } from './comparing.ts';
import { crowd } from './crowd.ts';
import { data } from './data.ts';
import { footprint } from './footprint.ts';
import { busyDay, longRuns } from './growth.ts';
import { handoff } from './handoff.ts';
import { large, secondRun } from './large.ts';
import { lessons } from './lessons.ts';
import { prompts } from './prompts.ts';
import { realVerdict } from './real-verdict.ts';
import { sandbox } from './sandbox.ts';
import { scheduling } from './scheduling.ts';
import { verdict } from './verdict.ts';
import { verifying } from './verifying.ts';
import { viewers } from './viewers.ts';
import { wholeCommand } from './whole-command.ts';

const BENCHMARKS = {
  verdict,
  verifying,
  scheduling,
  handoff,
  large,
  secondRun,
  wholeCommand,
  longRuns,
  busyDay,
  batches,
  viewers,
  data,
  crowd,
  footprint,
  commands,
  sandbox,
  prompts,
  comparing,
  changes,
  idlePulls,
  lessons,
};

const named = process.argv.slice(2);
const commits = named.filter((name) => name.includes('@'));
const unknown = named.find((name) => !Object.hasOwn(BENCHMARKS, name) && !commits.includes(name));
if (unknown) {
  console.error(`There is no benchmark ${unknown}. There are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}. Figures are medians, with their range.`);
for (const commit of commits) await realVerdict(commit);
for (const [name, measure] of Object.entries(BENCHMARKS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  console.log(`\n${name}`);
  await measure();
}
