import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { calculator, DOUBLE, WORK, writingInTurn } from '../support/calculator.ts';
import { withProgram } from '../support/registry.ts';
import { read, tempDir } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { CLI, ownZeus } from '../support/zeus.ts';

/** Runs a page's commands in one shell, which stops at the first that fails. */
async function follow(page, cwd, env = {}) {
  const zeus = await ownZeus({ PATH: withProgram('zeus', CLI).PATH, ...env });
  const script = [...read(PACKAGE_ROOT, 'docs', page).matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);
  return (await execa('sh', ['-ec', script.join('')], { cwd, env: zeus.env, extendEnv: false })).stdout;
}

test("the first app's commands build it, and show its report", async () => {
  expect(await follow('first-app.md', tempDir())).toContain('Result: SUCCESS');
});

test("the first change's commands show it, and bring it into the checkout", async () => {
  const dir = calculator();
  const printed = await follow('first-change.md', dir, scriptedAgent({ implementer: writingInTurn(WORK) }).env);

  expect(printed).toContain(`+${DOUBLE}`);
  expect(read(join(dir, 'calc.js'))).toContain(DOUBLE);
});
