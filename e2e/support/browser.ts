import { chromium, expect as playwrightExpect } from '@playwright/test';
import { onTestFinished } from 'vitest';
import { CHROMIUM_ARGS } from '../../lib/browser/chromium.ts';
import { CHROMIUM } from './sandbox.ts';

const PATIENCE_MS = 180_000;

/** Playwright's waiting assertions. */
export const sees = playwrightExpect.configure({ timeout: PATIENCE_MS });

/** A page that fails its test if it throws or asks another host for anything. */
export async function openPage(options = {}) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: CHROMIUM_ARGS });
  // Spinners cost a small machine a core.
  const page = await browser.newPage({ locale: 'en-US', reducedMotion: 'reduce', ...options });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => new URL(request.url()).hostname !== '127.0.0.1' && faults.push(request.url()));
  onTestFinished(async () => {
    await browser.close();
    playwrightExpect(faults).toEqual([]);
  });
  return page;
}
