import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { lockfileIn } from './package-managers.ts';
import { type Package, readPackage, type Workspace, workspaceOf } from './packages.ts';

export interface Command {
  name: string;
  command: string;
  /** The folder that it changes to, from the project's. Paths in its output start there. */
  folder?: string;
}

export interface Install {
  command: string;
  /** Changes whenever the installed dependencies would. Null when it must run after every checkout. */
  fingerprint: string | null;
  /** The `node_modules` folders that it makes, the root's first. */
  modules: string[];
  /**
   * The project's own install scripts. What they generate comes from the code, and is stale after a checkout.
   * `generates`: they say that they do, as `prisma generate`, which writes into `node_modules`.
   */
  refresh: { command: string; generates: boolean } | null;
}

/** How to install, check and start a project. */
export interface Stack {
  install: Install | null;
  build: string | null;
  checks: Command[];
  start: string | null;
}

/** Of each group, the first script that exists is a check. */
const CHECK_SCRIPTS = [['typecheck', 'type-check'], ['lint'], ['build'], ['test:unit', 'test']];
const START_SCRIPTS = ['start', 'dev', 'serve', 'preview'];
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];
const NPM_PLACEHOLDER = /no test specified/;
/** The fields of a manifest that decide what is installed. */
const NEEDS = /ependencies|^(name|workspaces|overrides|resolutions|pnpm|packageManager)$/;

const firstScript = ({ manifest: { scripts } }: Package, names: string[]) =>
  names.find((name) => scripts[name] && !NPM_PLACEHOLDER.test(scripts[name]));

function within(folder: string, command: string): string {
  if (!folder) return command;
  return `cd ${/^\w[\w./-]*$|^[./]+$/.test(folder) ? folder : `'./${folder.replaceAll("'", "'\\''")}'`} && ${command}`;
}

async function installOf(dir: string, { root, members, manager, settings }: Workspace): Promise<Install | null> {
  const packages = [root, ...members];
  const needs = packages.map(({ manifest }) => [
    Object.entries(manifest).filter(([field]) => NEEDS.test(field)),
    INSTALL_SCRIPTS.map((name) => manifest.scripts[name]),
  ]);
  const { dependencies, devDependencies, optionalDependencies } = root.manifest;
  const isNeeded =
    Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length > 0 ||
    members.length > 0 ||
    firstScript(root, INSTALL_SCRIPTS);
  if (!isNeeded && !manager.installsEachTime) return null;

  const lockfile = lockfileIn(root.dir, manager);
  const fingerprint = createHash('sha256')
    .update(JSON.stringify([needs, settings]))
    .update(lockfile ? await readFile(join(root.dir, lockfile)) : '')
    .digest('hex');
  const hooks = packages.flatMap(({ dir: folder, manifest: { scripts } }) =>
    ['postinstall', 'prepare'].flatMap((name) =>
      scripts[name]
        ? [{ script: scripts[name], command: within(relative(dir, folder), `${manager.name} run ${name}`) }]
        : [],
    ),
  );
  const refresh = {
    command: hooks.map(({ command }) => `(${command})`).join(' && '),
    generates: hooks.some(({ script }) => /generate|codegen/.test(script)),
  };
  return {
    command: within(relative(dir, root.dir), lockfile ? manager.install : manager.installUnlocked),
    fingerprint: manager.installsEachTime ? null : fingerprint,
    modules: packages.map((one) => join(one.dir, 'node_modules')),
    refresh: hooks.length > 0 ? refresh : null,
  };
}

/** `top` is the top of the repository, up to which a workspace is looked for. */
export async function detectNodeStack(dir: string, top = dir): Promise<Stack> {
  const own = await readPackage(dir);
  if (!own) return { install: null, build: null, checks: [], start: null };
  const workspace = await workspaceOf(own, top);
  const { name: manager } = workspace.manager;
  const run = (script: string) => `${manager} run ${script}`;

  const checks = CHECK_SCRIPTS.flatMap((names): Command[] => {
    const script = firstScript(own, names);
    if (script) return [{ name: script, command: run(script) }];
    // A workspace without the script is checked package by package. Builds need an order, which only it can give.
    return (workspace.root === own && !names.includes('build') ? workspace.members : []).flatMap((member) => {
      const [name, folder] = [firstScript(member, names), relative(dir, member.dir)];
      return name ? [{ name: `${name} in ${folder}`, command: within(folder, run(name)), folder }] : [];
    });
  });
  const start = firstScript(own, START_SCRIPTS) ?? (existsSync(join(dir, 'server.js')) ? 'start' : undefined);
  return {
    install: await installOf(dir, workspace),
    build: own.manifest.scripts.build ? run('build') : null,
    checks,
    start: start === 'start' && manager === 'npm' ? 'npm start' : start ? run(start) : null,
  };
}
