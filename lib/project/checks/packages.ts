// A Node project's manifest, and the workspace that it is part of.

import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { describeIssues } from '../../core/messages/issues.ts';
import { readJson } from '../../core/messages/json.ts';
import { causeOf, Fault, orMissing } from '../../core/messages/problem.ts';
import { LOCKFILES, lockfileIn, managerIn, type PackageManager } from './package-managers.ts';

/** The project's own description of itself can't be read. That is the project's failure, not Zeus's. */
export class BrokenManifest extends Fault {}

const table = z.record(z.string(), z.string()).default({});
const patterns = z.array(z.string());
const manifestSchema = z.looseObject({
  name: z.string().optional(),
  packageManager: z.string().optional(),
  scripts: table,
  dependencies: table,
  devDependencies: table,
  optionalDependencies: table,
  peerDependencies: table,
  workspaces: z.union([patterns, z.looseObject({ packages: patterns.default([]) })]).optional(),
});
const pnpmWorkspaceSchema = z.looseObject({ packages: patterns.default([]) }).nullable();

export interface Package {
  dir: string;
  manifest: z.infer<typeof manifestSchema>;
}

export interface Workspace {
  /** Where dependencies are installed from. A project by itself is its own. */
  root: Package;
  members: Package[];
  manager: PackageManager;
  /** What `pnpm-workspace.yaml` holds. */
  settings: unknown;
}

export async function readAs<T>(dir: string, name: string, parse: (text: string) => T): Promise<T | null> {
  const bytes = await readFile(join(dir, name)).catch(orMissing);
  try {
    return bytes && parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new BrokenManifest(
      say.check.badManifest({ name, cause: error instanceof z.ZodError ? describeIssues(error) : causeOf(error) }),
    );
  }
}

export async function readPackage(dir: string): Promise<Package | null> {
  const manifest = await readAs(dir, 'package.json', (text) => manifestSchema.parse(readJson(text)));
  return manifest && { dir, manifest };
}

async function workspaceAt(root: Package): Promise<Workspace> {
  const { workspaces = [], packageManager } = root.manifest;
  const settings = await readAs(root.dir, 'pnpm-workspace.yaml', (text) => pnpmWorkspaceSchema.parse(parseYaml(text)));
  const folders = settings?.packages ?? (Array.isArray(workspaces) ? workspaces : workspaces.packages);
  const manifests = await glob(
    folders.map((folder) => `${folder.replace(/\/$/, '')}/package.json`),
    { cwd: root.dir, ignore: ['**/node_modules/**'] },
  );
  const members = await Promise.all(manifests.sort().map((path) => readPackage(join(root.dir, dirname(path)))));
  return {
    root,
    members: members.flatMap((member) => (member && member.dir !== root.dir ? [member] : [])),
    manager: await managerIn(root.dir, packageManager),
    settings,
  };
}

/** The nearest workspace that lists the package, looking no higher than `top`. A lockfile of its own sets it apart. */
export async function workspaceOf(own: Package, top: string): Promise<Workspace> {
  const standsAlone = lockfileIn(own.dir, { lockfiles: LOCKFILES });
  for (let dir = own.dir; !standsAlone && dir !== top; ) {
    dir = dirname(dir);
    const outer = await readPackage(dir);
    const workspace = outer && (await workspaceAt(outer));
    if (workspace?.members.some((member) => member.dir === own.dir)) return workspace;
  }
  return workspaceAt(own);
}
