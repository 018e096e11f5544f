// Plain JavaScript with no dependencies, because it runs before anything is installed or compiled.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

/**
 * Runs a program with its output on stderr, and says whether it succeeded.
 * @param {string[]} argv
 * @param {Record<string, string>} env
 */
export function succeeds([program = '', ...args], env = {}, cwd = ROOT) {
  return spawnSync(program, args, { cwd, stdio: ['ignore', 2, 2], env: { ...process.env, ...env } }).status === 0;
}

/** @param {string} path @returns {string[]} */
function filesIn(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return path.endsWith('.test.ts') ? [] : [path];
  return readdirSync(join(ROOT, path))
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/**
 * Does a step unless its stamp shows that it was done from the same inputs. Exits if it fails.
 * @param {{ title: string, inputs: string[], stamp: string, run: () => boolean }} step
 */
export function ensure({ title, inputs, stamp, run }) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(join(ROOT, file)));
  const [digest, path] = [hash.digest('hex'), join(ROOT, stamp)];
  if (existsSync(path) && readFileSync(path, 'utf8') === digest) return;
  console.error(`${title}…`);
  rmSync(path, { force: true });
  if (!run()) {
    console.error(`${title} failed. The cause is in the output above.`);
    process.exit(1);
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, digest);
}

const INSTALL_STAMP = 'node_modules/.zeus-stamp';

const install = () =>
  succeeds([
    'npm',
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--no-global',
    '--prefix',
    ROOT,
  ]);

export const ensureInstalled = (run = install) =>
  ensure({ title: 'Installing dependencies', inputs: ['package-lock.json'], stamp: INSTALL_STAMP, run });

export function ensureBuilt() {
  const tool = (/** @type {string} */ name) => join(ROOT, 'node_modules/.bin', name);
  ensure({
    title: 'Generating the database client',
    inputs: ['prisma/schema.prisma'],
    stamp: 'lib/service/store/generated/.stamp',
    // Generating needs no engine. Naming any program as one keeps Prisma from downloading it.
    run: () =>
      succeeds([tool('prisma'), 'generate'], {
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
        CHECKPOINT_DISABLE: '1',
      }),
  });
  ensure({
    title: 'Compiling',
    inputs: ['app/api', 'bench', 'cli', 'lib', 'workers', 'package-lock.json', 'tsconfig.json', 'tsconfig.build.json'],
    stamp: 'dist/.stamp',
    run() {
      rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
      return (
        succeeds([tool('tsc'), '-p', 'tsconfig.build.json']) && succeeds([process.execPath, 'cli/setup/bundle.js'])
      );
    },
  });
  ensure({
    title: 'Building the dashboard',
    inputs: ['app/dashboard', 'components', 'lib', 'package-lock.json', 'tailwind.config.ts', 'vite.config.ts'],
    stamp: 'dist/dashboard/.stamp',
    run: () => succeeds([tool('vite'), 'build', '--logLevel', 'warn'], { NODE_ENV: 'production' }),
  });
}
