// The checks of a workspace, for only the packages that a change can affect. They stand in for no whole round.

import { relative } from 'node:path';
import { isIn } from '../../core/rules/paths.ts';
import { quoted } from '../../system/processes/quoted.ts';
import type { Planned } from './checks.ts';
import { isDocument } from './file-kinds.ts';
import { consistsOf } from './order.ts';
import type { Package } from './packages.ts';
import { readPackage, workspaceOf } from './packages.ts';
import { stepsOf } from './scripts/shell.ts';
import { onlyReads } from './sources/recognise.ts';
import type { Command } from './stacks/stack.ts';

interface Member {
  name: string;
  folder: string;
}

/** Tools that run a script in every package, and how each is told which ones. */
const FILTERS: [call: RegExp, option: (member: Member) => string][] = [
  [/\bturbo(?: run)? \S+/, ({ name }) => `--filter=${name}`],
  [/\bpnpm(?=(?: \S+)* (?:-r|--recursive)\b)/, ({ name }) => `--filter=${name}`],
  [/\byarn workspaces foreach\b/, ({ name }) => `--include=${name}`],
  [/\bnpm(?=(?: \S+)* (?:-ws|--workspaces)\b)/, ({ folder }) => `--workspace=${folder}`],
];
/** A step that picks its own packages is left alone, and so is a build, which the affected packages may need. */
const STAYS_WHOLE = / (--filter|-F|--include|--from|--since|--workspace|-w)[ =]|\bbuild\b/;

function dependantsOf(changed: Package[], all: Package[]): Package[] {
  const affected = new Set(changed);
  for (const { manifest: used } of affected)
    for (const other of all) {
      const { dependencies, devDependencies, optionalDependencies, peerDependencies } = other.manifest;
      const tables = [dependencies, devDependencies, optionalDependencies, peerDependencies];
      if (tables.some((table) => Object.hasOwn(table, used.name ?? ''))) affected.add(other);
    }
  return [...affected];
}

function filtered(step: string, affected: Member[]): string {
  const [call, option] = (!STAYS_WHOLE.test(step) && FILTERS.find(([pattern]) => pattern.test(step))) || [];
  return call && option ? step.replace(call, (tool) => [tool, ...affected.map(option).map(quoted)].join(' ')) : step;
}

function narrowedTo(check: Command, affected: Member[], spared: Member[]): Command[] {
  const steps = stepsOf(check.script ?? check.command) ?? [];
  if (spared.some(({ folder }) => folder === check.folder))
    return check.runsTests || consistsOf(check, onlyReads) ? [] : [check];
  const script = steps.map((step) => filtered(step, affected)).join(' && ');
  if (check.folder || script === steps.join(' && ')) return [check];
  return [{ ...check, command: script, script, isPartial: true }];
}

/**
 * `changed` are paths from the project's folder. Null where all checks are needed: the project is no workspace, a
 * change lies outside its packages, or no check can be told which packages to look at.
 */
export async function affectedChecks(
  { cwd, commands, required }: Pick<Planned, 'cwd' | 'commands' | 'required'>,
  changed: string[],
): Promise<Command[] | null> {
  const root = await readPackage(cwd);
  const { members = [] } = root ? await workspaceOf(root, cwd) : {};
  const asMember = ({ dir, manifest }: Package): Member => ({ name: manifest.name ?? '', folder: relative(cwd, dir) });
  const holding = (path: string) => members.filter((member) => isIn(asMember(member).folder, path));
  const isShared = (path: string) => holding(path).length === 0 && !isDocument(path);
  if (changed.some(isShared) || members.some(({ manifest }) => !manifest.name)) return null;

  const affected = dependantsOf(changed.flatMap(holding), members);
  const spared = members.filter((member) => !affected.includes(member));
  if (affected.length === 0 || spared.length === 0) return null;
  const few = commands.flatMap((check) =>
    required.includes(check.name) ? check : narrowedTo(check, affected.map(asMember), spared.map(asMember)),
  );
  return commands.every((check) => few.includes(check)) ? null : few;
}
