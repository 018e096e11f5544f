// Specs run from a copy outside the project, so that neither the app nor a repair can reach into them, and they can
// import nothing that a repair may change.
import { copyFile, mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SPECS } from '../../../core/rules/paths.ts';
import { git, tryGit } from '../../../system/git/git.ts';
import { fromTop, type Project, readProjectFile } from '../../../system/git/project.ts';
import { PACKAGE_ROOT } from '../../../system/machine/installation.ts';
import { PLAYWRIGHT_FOLDER } from '../chromium.ts';

/** Playwright compiles what it loads, unless that is under `node_modules`. */
const OWN = 'node_modules/@playwright/test';
export const REPORTER = `${OWN}/reporter.mjs`;
export const STAND_IN_FLAG = 'ZEUS_STAND_IN';

/** Zeus's Playwright with the observer in its `test`, for specs that `require` it and for those that `import` it. */
const WRAPPER = {
  'package.json': JSON.stringify({ exports: { import: './index.mjs', require: './index.cjs' } }),
  'index.cjs': `const real = require(${JSON.stringify(PLAYWRIGHT_FOLDER)});
const test = require('./observer.mjs').observe(real.test, Boolean(process.env.${STAND_IN_FLAG}));
delete process.env.${STAND_IN_FLAG};
module.exports = Object.assign(test, { ...real, ...test, test, default: test });`,
  'index.mjs': `export * from ${JSON.stringify(pathToFileURL(join(PLAYWRIGHT_FOLDER, 'index.mjs')))};
export { default, default as test } from './index.cjs';`,
};

/** Copies a commit's specs into `folder`. Returns what identifies their content. */
export async function setUpWorkbench(project: Project, commit: string, folder: string): Promise<string> {
  await mkdir(join(folder, SPECS), { recursive: true });
  const { ok, stdout: tree } = await tryGit(project.repo, ['rev-parse', `${commit}:${fromTop(project, SPECS)}`]);
  if (ok) {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    await git(project.repo, ['read-tree', tree], { env });
    await git(project.repo, ['-c', 'core.symlinks=false', 'checkout-index', '-a', `--prefix=${join(folder, SPECS)}/`], {
      env,
    });
  }
  const isModule = /"type":\s*"module"/.test((await readProjectFile(project, commit, 'package.json')) ?? '');
  await writeFile(join(folder, 'package.json'), JSON.stringify({ type: isModule ? 'module' : 'commonjs' }));
  await writeFile(join(folder, 'tsconfig.json'), '{}');
  await mkdir(join(folder, OWN), { recursive: true });
  for (const [name, text] of Object.entries(WRAPPER)) await writeFile(join(folder, OWN, name), text);
  for (const name of ['observer', 'reporter'])
    await copyFile(join(PACKAGE_ROOT, `dist/lib/project/browser/specs/${name}.js`), join(folder, OWN, `${name}.mjs`));
  return tree;
}

/** A file that a test has attached. A spec can attach any path under any name, so only the workbench's are read. */
export async function attached(workbench: string, path: string | undefined): Promise<Buffer | null> {
  const real = path && (await realpath(path).catch(() => ''));
  return real?.startsWith(`${await realpath(workbench)}/`) ? readFile(real) : null;
}
