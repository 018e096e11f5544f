// npm runs this after it has installed the dependencies, and before it packs Zeus.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBuilt, ensureInstalled, ROOT } from './steps.js';

const justInstalled = ['ci', 'install'].includes(process.env.npm_command ?? '');
if (justInstalled && existsSync(join(ROOT, 'package-lock.json'))) ensureInstalled(() => true);
ensureBuilt();
