// Pages that need no build and no server of their own.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { StackModule } from './stack.ts';

export const staticSite: StackModule = {
  toolchains: [],
  async detect(dir) {
    const site = ['.', 'public', 'site'].find((folder) => existsSync(join(dir, folder, 'index.html')));
    if (!site) return null;
    const start = `npx serve ${site}`;
    return { install: null, build: null, checks: [], start, site, role: 'frontend', needsPostgres: false };
  },
  readers: [],
};
