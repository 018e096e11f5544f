// A Chromium that lacks a library is on PATH like any other. Only starting it shows that.

import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { runProcess } from '../../system/processes/process.ts';
import { CHROMIUM_ARGS, INSTALL_CHROMIUM, PLAYWRIGHT_FOLDER, requireChromium } from './chromium.ts';

const TIMEOUT_MS = 120_000;
/** In a process of its own, so that Zeus need not load Playwright and no browser outlives it. */
const LAUNCH = `const [folder, executablePath, ...args] = process.argv.slice(1);
require(folder).chromium.launch({ executablePath, args, timeout: 0 })
  .then((browser) => browser.newPage().finally(() => browser.close()))
  .catch((error) => { console.error(error.message); process.exit(1); });`;

const started = new Set<string>();

export async function requireWorkingChromium(named = startingEnv.ZEUS_CHROMIUM): Promise<string> {
  const path = await requireChromium(named);
  if (started.has(path)) return path;
  const argv = [process.execPath, '-e', LAUNCH, '--', PLAYWRIGHT_FOLDER, path, ...CHROMIUM_ARGS];
  const { ok, output, how } = await runProcess(argv, { cwd: '/', timeoutMs: TIMEOUT_MS });
  if (!ok) {
    const cause = /\[err\] (.*)/.exec(output)?.[1] ?? (output.split('\n')[0] || say.browser.ended({ how }));
    const help = say.browser.otherChromium({ command: INSTALL_CHROMIUM });
    throw new Problem(424, 'browser_broken', say.browser.chromiumFails({ path, help, cause }));
  }
  started.add(path);
  return path;
}
