// Installs in a run whose lockfile never changes, by worktree.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groupBy } from '../../lib/rules/group-by.ts';
import { carryOut, numbered, requestFor, writeFiles } from '../support/runs.ts';
import { newFolder, withZeus } from '../support/zeus.ts';

export const installs = () =>
  withZeus(async (zeus) => {
    const log = join(newFolder(), 'installs');
    const scripts = { postinstall: `pwd >>${log}`, test: 'node -r dep -e 0' };
    const project = writeFiles({
      'package.json': JSON.stringify({ name: 'tool', dependencies: { dep: 'file:dep' }, scripts }),
      'dep/package.json': '{"name": "dep"}',
      'dep/index.js': '',
    });
    execFileSync('npm', ['install', '--package-lock-only', '--ignore-scripts', '--offline'], { cwd: project });
    const rest = numbered(23).map((key) => ({ key, dependsOn: ['base'] }));
    await carryOut(zeus, requestFor([{ key: 'base', script: `cp -r ${project}/. .` }, ...rest]));
    const byWorktree = groupBy(readFileSync(log, 'utf8').trim().split('\n'), (path) => basename(path));
    console.log([...byWorktree].map(([name, { length }]) => `${name}: ${length}`).join(', '));
  });
