// What lets a project's owner run its specs without Zeus. It is a package of its own, so it suits any stack and leaves
// the project's dependencies as they are.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SPECS } from '../../../core/rules/paths.ts';
import { backendEnv, namedBackendPort } from '../../checks/stacks/backend-address.ts';
import type { Stack } from '../../checks/stacks/detect.ts';
import { textIn } from '../../checks/stacks/stack.ts';
import { PLAYWRIGHT_FOLDER } from '../chromium.ts';

export const RUNNER_CONFIG = `${SPECS}/playwright.config.mjs`;
export const RUNNER_COMMANDS = [`cd ${SPECS}`, 'npm install', 'npx playwright install chromium', 'npm test'];

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Its servers in the order in which they start, as source. The last has the port that the tests use. */
async function serversOf(root: string, { parts }: Stack): Promise<string[]> {
  const servers = parts.filter(({ start }) => start);
  const front = servers.at(-1);
  const backendPort = (servers.length > 1 && (await namedBackendPort(join(root, front?.folder ?? '')))) || 'port + 1';
  const address = Object.keys(servers.length > 1 ? backendEnv('') : {}).map(
    (name) => `, ${name}: 'http://127.0.0.1:' + (${backendPort})`,
  );
  return servers.map((server) => {
    const own = parts.filter((part) => part === server || (!part.start && server === servers[0]));
    const steps = [...own.flatMap(({ build, migrate }) => [build, migrate]), server.start];
    const command = steps.flatMap((step) => (step ? (step.startsWith('cd ') ? `(${step})` : step) : [])).join(' && ');
    const [port, env] = server === front ? ['port', address.join('')] : [backendPort, ''];
    return `    { command: ${JSON.stringify(command)}, cwd: '../..', port: ${port}, env: { PORT: String(${port})${env} }, timeout: 300_000 },`;
  });
}

/** By path, for the project at `root`. */
export async function runnerFiles(root: string, stack: Stack): Promise<Record<string, string>> {
  const { version } = JSON.parse(await readFile(join(PLAYWRIGHT_FOLDER, 'package.json'), 'utf8'));
  const type = /"type":\s*"module"/.test(await textIn(root, 'package.json')) ? 'module' : 'commonjs';
  const manifest = { name: 'browser-tests', private: true, type, scripts: { test: 'playwright test' } };
  return {
    [`${SPECS}/package.json`]: json({ ...manifest, devDependencies: { '@playwright/test': `^${version}` } }),
    [`${SPECS}/.gitignore`]: 'node_modules/\ntest-results/\n',
    [RUNNER_CONFIG]: `// Once the project is installed: ${RUNNER_COMMANDS.join(' && ')}
// The tests start the app from this checkout, and leave their data in it.
import { env } from 'node:process';
import { defineConfig } from '@playwright/test';

const port = Number(env.PORT ?? 43117);

export default defineConfig({
  // The tests share one app and its data.
  workers: 1,
  use: { baseURL: 'http://localhost:' + port, launchOptions: { executablePath: env.CHROMIUM } },
  webServer: [
${(await serversOf(root, stack)).join('\n')}
  ],
});
`,
  };
}
