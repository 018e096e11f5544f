import { join, relative, resolve } from 'node:path';
import which from 'which';
import { lines } from '../../../../lib/core/messages/message.ts';
import { Problem } from '../../../../lib/core/messages/problem.ts';
import { findProject } from '../../../../lib/system/git/checkout.ts';
import { gitFolder } from '../../../../lib/system/git/folders.ts';
import { gitPaths } from '../../../../lib/system/git/git.ts';
import { PACKAGE_ROOT } from '../../../../lib/system/machine/installation.ts';
import { cliSays } from '../../../messages/index.ts';
import { agreesTo, answer, onStopRequest, tell } from '../../../terminal.ts';
import { claude, codex, gemini, opencode } from './agents.ts';
import { changeOf, describeChange, type FileChange, writeChange } from './changes.ts';
import { github, gitlab } from './ci.ts';
import type { Edit } from './edits.ts';
import { gitHook } from './git-hook.ts';

const INTEGRATIONS = new Map(Object.entries({ claude, codex, gemini, opencode, git: gitHook, github, gitlab }));

interface Options {
  dir: string;
  from?: string;
  undo?: boolean;
  yes?: boolean;
  json?: boolean;
}

/** A new file names this machine's paths. Git overlooks it, and so it is no part of the work that is verified. */
async function exclusionOf(repo: string, tool: string, changes: FileChange[], isUndone: boolean) {
  const folder = await gitFolder(repo);
  const inCheckout = changes.filter(({ edit }) => relative(folder, edit.path).startsWith('..'));
  const rows = inCheckout
    .filter(({ before }) => isUndone || before === null)
    .map(({ edit }) => `# zeus setup ${tool}\n/${relative(repo, edit.path).replace(/[\\*?[]/g, '\\$&')}\n`);
  const edit: Edit = {
    path: join(folder, 'info/exclude'),
    add: (text) =>
      rows.reduce((all, row) => (all.includes(row) ? all : `${all.replace(/[^\n]$/, '$&\n')}${row}`), text ?? ''),
    remove: (text) => rows.reduce((all, row) => all.replace(row, ''), text),
  };
  return rows.length > 0 ? [await changeOf(edit, isUndone)] : [];
}

async function requireConsent({ yes, json }: Options): Promise<void> {
  const canAsk = !json && process.stdin.isTTY && process.stderr.isTTY;
  if (yes || (canAsk && (await agreesTo(cliSays.setup.writes, onStopRequest())))) return;
  throw new Problem(400, 'unconfirmed', cliSays.setup.addYes);
}

export async function setup(given: string, options: Options): Promise<void> {
  const [tool, isUndone] = [given.toLowerCase(), options.undo ?? false];
  const integration = INTEGRATIONS.get(tool);
  if (!integration)
    throw new Problem(400, 'invalid', cliSays.setup.unknown({ tools: [...INTEGRATIONS.keys()].join(', ') }));
  const project = await findProject(resolve(options.dir));
  const { repo } = project;
  const tracked = new Set((await gitPaths(repo, ['ls-files', '-z'])).map((path) => join(repo, path)));
  // A git client or an editor may have no Zeus and no Node on its PATH, while a team has them in different places.
  const zeusFor = (path: string) =>
    tracked.has(path) ? ['zeus'] : [process.execPath, join(PACKAGE_ROOT, 'cli/zeus.js')];

  const edits = await integration.edits({ ...project, zeusFor, from: options.from });
  const own = await Promise.all(edits.map((edit) => changeOf(edit, isUndone)));
  const excluded = integration.isShared ? [] : await exclusionOf(repo, tool, own, isUndone);
  const changes = [...own, ...excluded].filter(({ before, after }) => before !== after);
  const files = changes.map(({ edit }) => relative(repo, edit.path));
  if (changes.length === 0)
    return answer(options, { files }, isUndone ? cliSays.setup.nothingToUndo : cliSays.setup.already);
  for (const change of changes) tell(describeChange(change, repo));
  await requireConsent(options);
  for (const change of changes) await writeChange(change);

  const byName = integration.isShared ? [] : files.filter((file) => tracked.has(join(repo, file)));
  const lacksPath = byName.length > 0 && !(await which('zeus', { nothrow: true }));
  const done = lines(
    cliSays.setup.done({ tool }),
    integration.next,
    lacksPath && cliSays.setup.needsPath({ files: byName.join(', ') }),
  );
  answer(options, { files }, isUndone ? cliSays.setup.undone : done);
}
