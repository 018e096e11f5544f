import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import { say } from '../../../core/messages/index.ts';
import { Fault } from '../../../core/messages/problem.ts';
import { inside } from '../../../system/machine/inside.ts';
import { ownProgram } from '../../../system/machine/installation.ts';
import { runConfined } from '../../../system/sandbox/confined.ts';
import type { Sandbox } from '../../../system/sandbox/sandbox.ts';
import { browserIn, CHROMIUM_ARGS } from '../chromium.ts';
import type { Visit } from './visit-page.ts';

/** A user's cookies and local storage. */
export type Session = Awaited<ReturnType<BrowserContext['storageState']>>;

export interface Request {
  /** `onlyText`: nothing is wanted of the page but its accessibility tree. */
  pages: { path: string; session?: Session; onlyText?: boolean }[];
}

/** What any program that drives a browser is told. */
export interface Launch {
  url: string;
  launch: { executablePath: string; args: string[] };
  pageMs: number;
  answerFile: string;
}

export interface Place {
  /** An empty folder for the browser's process. */
  scratch: string;
  chromium: string;
  /** How long one page may take to load. */
  pageMs: number;
  signal?: AbortSignal;
  /** The app's. Without it, the app is one that listens on this machine. */
  sandbox?: Sandbox;
}

const LAUNCH_MS = 120_000;
const ANSWER = 'answer.json';

/** Runs one of Zeus's programs that drive a browser. It may load this many pages. */
export async function inBrowser<Answer>(
  program: 'visit' | 'play',
  url: string,
  own: object,
  pages: number,
  place: Place,
): Promise<Answer> {
  const { scratch, chromium, pageMs, signal, sandbox } = place;
  const launch = { executablePath: chromium, args: CHROMIUM_ARGS };
  const request: Launch = { ...own, url: new URL(url).origin, launch, pageMs, answerFile: join(scratch, ANSWER) };
  const { ok, how, output } = await runConfined([process.execPath, ownProgram(program)], {
    ...browserIn(chromium, url, sandbox),
    cwd: scratch,
    signal,
    input: JSON.stringify(request),
    timeoutMs: Math.min(LAUNCH_MS + 6 * pageMs * pages, 2 ** 31 - 1),
    env: { XDG_CONFIG_HOME: join(scratch, 'settings') },
  });
  if (!ok) throw new Fault(say.check.playwrightEnded({ how, output }));
  return JSON.parse(await readFile(await inside(scratch, ANSWER), 'utf8'));
}

/** Opens pages of a running app in a browser, and says what is wrong with each. */
export const visitPages = (url: string, pages: Request['pages'], place: Place) =>
  inBrowser<Visit[]>('visit', url, { pages }, pages.length, place);
