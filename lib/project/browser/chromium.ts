import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import which from 'which';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import type { Confinement } from '../../system/sandbox/confined.ts';
import type { Sandbox } from '../../system/sandbox/sandbox.ts';
import { placesOfProgram } from '../../system/sandbox/toolchain-places.ts';

/** The headless shell does the same work with a third of the processor time. */
const NAMES_ON_PATH = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];

export const PLAYWRIGHT_FOLDER = dirname(createRequire(import.meta.url).resolve('@playwright/test/package.json'));
export const PLAYWRIGHT_CLI = join(PLAYWRIGHT_FOLDER, 'cli.js');
export const INSTALL_CHROMIUM = `node "${PLAYWRIGHT_CLI}" install --with-deps chromium`;

/** Keeps Chromium from calling its maker's services. */
export const CHROMIUM_ARGS = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** For a process that drives Chromium to an app in that sandbox, or else to one on this machine. Chromium does not start under Seatbelt. */
export const browserIn = (chromium: string, url: string, sandbox?: Sandbox): Confinement => ({
  sandbox,
  servers: sandbox ? [] : [url],
  visible: placesOfProgram(chromium),
  skipsSeatbelt: true,
});

/** The program that was named, else the first on PATH, else the one in Playwright's cache. */
export async function findChromium(named = startingEnv.ZEUS_CHROMIUM): Promise<string | null> {
  for (const name of named ? [named] : NAMES_ON_PATH) {
    const found = await which(name, { nothrow: true, path: startingEnv.PATH });
    if (found) return found;
  }
  if (named) return null;
  const cached = (await import('@playwright/test')).chromium.executablePath();
  return existsSync(cached) ? cached : null;
}

export async function requireChromium(named = startingEnv.ZEUS_CHROMIUM): Promise<string> {
  const found = await findChromium(named);
  if (found) return found;
  const message = named ? say.browser.notAProgram({ named }) : say.browser.noChromium({ command: INSTALL_CHROMIUM });
  throw new Problem(424, 'browser_missing', message);
}
