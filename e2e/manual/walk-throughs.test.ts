// The third walk-through, the first app, is followed in e2e/package with the installed tarball.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DOUBLE, npmCalculator, WORK, writingInTurn } from '../support/calculator.ts';
import { commandsIn, follow } from '../support/manual.ts';
import { withProgram } from '../support/registry.ts';
import { commitAll } from '../support/repositories.ts';
import { git, read, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { CLI, ownZeus } from '../support/zeus.ts';

const onPath = (env = {}) => ownZeus({ PATH: withProgram('zeus', CLI).PATH, ...env });

test("the first verdict's commands prove a branch, with no agent", async () => {
  const dir = npmCalculator();
  git(dir, 'switch', '--quiet', '--create', 'double');
  commitAll(writeFiles(dir, WORK));
  expect(await follow('docs/first-verdict.md', dir, (await onPath()).env)).toMatch(
    /Ready for a run.*SUCCESS.*doubles/s,
  );
});

test("the first change's commands show it, and bring it into the checkout", async () => {
  const dir = npmCalculator();
  const zeus = await onPath(scriptedAgent({ implementer: writingInTurn(WORK) }).env);
  expect(await follow('docs/first-change.md', dir, zeus.env)).toContain(`+${DOUBLE}`);
  expect(read(join(dir, 'calc.js'))).toContain(DOUBLE);
});

test("each of the README's commands of Zeus is one of a walk-through's", () => {
  const followed = ['verdict', 'change', 'app'].flatMap((name) => commandsIn(`docs/first-${name}.md`));
  const shown = commandsIn('README.md').filter((line) => line.startsWith('zeus '));
  expect(shown).toHaveLength(4);
  expect(followed).toEqual(expect.arrayContaining(shown));
});
