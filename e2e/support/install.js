// Installs the pinned programs of a suite, `agents`, `managers` or `forges`, into their test-only package.
import { join } from 'node:path';
import { ensure, ROOT, succeeds } from '../../cli/setup/steps.js';

const folder = `e2e/${process.argv[2]}/programs`;
ensure({
  title: `Installing ${folder}`,
  inputs: [`${folder}/package-lock.json`],
  stamp: `${folder}/node_modules/.zeus-stamp`,
  // Not `npm ci`: the lockfile lacks some platforms' binaries, and that command refuses such a lockfile.
  run: () => succeeds(['npm', 'install', '--no-save', '--no-audit', '--no-fund'], {}, join(ROOT, folder)),
});
