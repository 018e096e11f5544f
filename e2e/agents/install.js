// Installs the pinned agent programs into their test-only package.
import { join } from 'node:path';
import { ensure, ROOT, succeeds } from '../../cli/setup/steps.js';

const folder = 'e2e/agents/programs';
ensure({
  title: 'Installing the agent programs',
  inputs: [`${folder}/package-lock.json`],
  stamp: `${folder}/node_modules/.zeus-stamp`,
  run: () => succeeds(['npm', 'ci', '--no-audit', '--no-fund'], {}, join(ROOT, folder)),
});
