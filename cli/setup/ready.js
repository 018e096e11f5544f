// Installs and builds what is missing, for `npm start` and `npm test`. With `--need-browser`, no Chromium is an error.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureBuilt, ensureInstalled, ROOT, succeeds } from './steps.js';

ensureInstalled();
ensureBuilt();

/** @type {typeof import('../../lib/project/browser/chromium.ts')} */
const { findChromium, requireChromium, PLAYWRIGHT_CLI } = await import(
  pathToFileURL(join(ROOT, 'dist/lib/project/browser/chromium.js')).href
);

if (!process.env.ZEUS_CHROMIUM && !(await findChromium())) {
  console.error('Installing Chromium…');
  const asRoot = process.getuid?.() === 0;
  const downloaded = succeeds([
    process.execPath,
    PLAYWRIGHT_CLI,
    'install',
    ...(asRoot ? ['--with-deps'] : []),
    'chromium',
    '--no-shell',
  ]);
  if (!downloaded && asRoot && succeeds(['apt-get', 'update'])) {
    succeeds(['apt-get', 'install', '--yes', 'chromium'], { DEBIAN_FRONTEND: 'noninteractive' });
  }
}
await requireChromium().catch((error) => {
  console.error(error.message);
  if (process.argv.includes('--need-browser')) process.exit(1);
});
