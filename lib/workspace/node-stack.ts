import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, orMissing } from '../problem.ts';

export interface Command {
  name: string;
  command: string;
}

/** How to install, check and start a project. */
export interface Stack {
  /** `fingerprint` changes whenever the installed dependencies would. */
  install: { command: string; fingerprint: string } | null;
  build: string | null;
  checks: Command[];
  start: string | null;
}

/** The project's own description of itself can't be read. That is the project's failure, not Zeus's. */
export class BrokenManifest extends Error {}

const table = z.record(z.string(), z.string()).default({});
const manifestSchema = z.object({
  scripts: table,
  dependencies: table,
  devDependencies: table,
  optionalDependencies: table,
  workspaces: z.unknown().optional(),
  overrides: z.unknown().optional(),
});

const MANAGERS = [
  { name: 'pnpm', lockfile: 'pnpm-lock.yaml', install: 'pnpm install --frozen-lockfile' },
  { name: 'yarn', lockfile: 'yarn.lock', install: 'yarn install --frozen-lockfile' },
  { name: 'bun', lockfile: 'bun.lock', install: 'bun install --frozen-lockfile' },
  { name: 'npm', lockfile: 'package-lock.json', install: 'npm ci --include=dev' },
];
const WITHOUT_LOCKFILE = { name: 'npm', lockfile: null, install: 'npm install --include=dev --no-package-lock' };

/** Of each group, the first script that exists is a check. */
const CHECK_SCRIPTS = [['typecheck', 'type-check'], ['lint'], ['build'], ['test:unit', 'test']];
const START_SCRIPTS = ['start', 'dev', 'serve', 'preview'];
const NPM_PLACEHOLDER = /no test specified/;

async function readManifest(dir: string) {
  const bytes = await readFile(join(dir, 'package.json')).catch(orMissing);
  try {
    return bytes && manifestSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    throw new BrokenManifest(
      `package.json is not valid: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}

export async function detectNodeStack(dir: string): Promise<Stack> {
  const manifest = await readManifest(dir);
  if (!manifest) return { install: null, build: null, checks: [], start: null };
  const { scripts, ...needs } = manifest;
  const manager = MANAGERS.find(({ lockfile }) => existsSync(join(dir, lockfile))) ?? WITHOUT_LOCKFILE;
  const firstOf = (names: string[]) => names.find((name) => scripts[name] && !NPM_PLACEHOLDER.test(scripts[name]));
  const run = (script: string) => `${manager.name} run ${script}`;

  const hooks = [scripts.preinstall, scripts.install, scripts.postinstall, scripts.prepare];
  const packages = { ...needs.dependencies, ...needs.devDependencies, ...needs.optionalDependencies };
  const mustInstall = Object.keys(packages).length > 0 || needs.workspaces !== undefined || hooks.some(Boolean);
  const lock = manager.lockfile ? await readFile(join(dir, manager.lockfile)) : '';
  const fingerprint = createHash('sha256')
    .update(JSON.stringify([needs, hooks]))
    .update(lock)
    .digest('hex');
  const start = firstOf(START_SCRIPTS) ?? (existsSync(join(dir, 'server.js')) ? 'start' : undefined);

  return {
    install: mustInstall ? { command: manager.install, fingerprint } : null,
    build: scripts.build ? run('build') : null,
    checks: CHECK_SCRIPTS.flatMap((names) => firstOf(names) ?? []).map((name) => ({ name, command: run(name) })),
    start: start === 'start' && manager.name === 'npm' ? 'npm start' : start ? run(start) : null,
  };
}
