import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { detectAgents } from '../../lib/agents/index.ts';
import { requireWorkingChromium } from '../../lib/browser/launch-check.ts';
import { listToolchains } from '../../lib/checks/stacks/toolchains.ts';
import { GIT_HINT, gitVersion } from '../../lib/git/git.ts';
import { dataFolder, startingEnv } from '../../lib/machine/installation.ts';
import { messageOf } from '../../lib/messages/problem.ts';
import { whyNoSandbox } from '../../lib/sandbox/bubblewrap.ts';
import { tryToOwn } from '../../lib/server/ownership.ts';
import { startEmbedded } from '../../lib/store/embedded.ts';
import { reachServer } from '../../lib/store/server.ts';
import { EXIT } from '../exit-codes.ts';
import { answer } from '../terminal.ts';

const foundOrWhy = (finding: Promise<string>) =>
  finding.then(
    (found) => ({ found, hint: '' }),
    (error) => ({ found: null, hint: messageOf(error) }),
  );

/** One that is in use has opened already, and one that is yet to be made is left so. */
async function openEmbedded(home: string): Promise<string> {
  const unlock = existsSync(join(home, 'database')) && (await tryToOwn(home));
  if (unlock)
    await startEmbedded(home)
      .then(({ stop }) => stop())
      .finally(unlock);
  return `embedded, in ${home}`;
}

async function database() {
  const url = startingEnv.ZEUS_DATABASE_URL;
  if (!url) return foundOrWhy(openEmbedded(dataFolder()));
  return foundOrWhy(reachServer(url).then(() => 'the Postgres server in ZEUS_DATABASE_URL'));
}

export async function doctor(options: { json?: boolean }): Promise<number> {
  const tools = [
    { name: 'node', found: process.versions.node, hint: '' },
    { name: 'git', found: await gitVersion(), hint: GIT_HINT },
    { name: 'chromium', ...(await foundOrWhy(requireWorkingChromium())) },
    { name: 'database', ...(await database()) },
  ];
  const agents = await detectAgents({ agentCommand: startingEnv.ZEUS_AGENT_COMMAND });
  const toolchains = await listToolchains();
  const unconfined = await whyNoSandbox();
  const line = (name: string, found: string | null, hint: string) =>
    `${found ? 'ok     ' : 'missing'}  ${name.padEnd(10)} ${found ?? hint}`;
  const lines = [
    ...tools.map(({ name, found, hint }) => line(name, found, hint)),
    line('sandbox', unconfined ? null : 'bubblewrap', `Project code runs without a sandbox. ${unconfined}`),
    '\nToolchains (a project needs only its own)',
    ...toolchains.map(({ name, found, hint }) => line(name, found, hint)),
    '\nAgents (one is enough)',
    ...agents.map(({ name, installed, version, label, hint, unconfined: why, sandboxLimits }) =>
      line(
        name,
        installed
          ? [label, version, why && `(no sandbox: ${why})`, sandboxLimits && `(${sandboxLimits})`]
              .filter(Boolean)
              .join(' ')
          : null,
        hint,
      ),
    ),
    '\nTo see whether an agent works, at the cost of one small turn: zeus doctor --try <agent>',
  ];
  const ok = tools.every(({ found }) => found);
  answer(options, { ok, tools, sandbox: { on: !unconfined, why: unconfined }, toolchains, agents }, lines.join('\n'));
  return ok ? EXIT.ok : EXIT.failed;
}
