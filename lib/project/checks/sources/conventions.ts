// Checks that a repository has by convention: the usual targets of its Makefile or justfile, and pre-commit's hooks.

import { parse } from 'yaml';
import { type RecipeTool, readRecipes } from '../scripts/recipes.ts';
import { textIn } from '../stacks/stack.ts';
import { listOf, parsed, recordOf, type Step } from './source.ts';

/** Of each group, the first that exists. */
const TARGETS = [['typecheck', 'type-check', 'mypy', 'vet'], ['lint'], ['test', 'tests', 'check']];

export async function targetSteps(dir: string, tool: RecipeTool): Promise<Step[]> {
  const recipes = await readRecipes(dir, tool);
  if (!recipes) return [];
  const targets = TARGETS.flatMap((names) => names.find(recipes.has) ?? []);
  return targets.map((target) => ({ run: `${tool} ${target}`, folder: '', source: recipes.file }));
}

/** Hooks that are plain commands of the project need no pre-commit to run them. */
export async function preCommitSteps(dir: string): Promise<Step[]> {
  const source = '.pre-commit-config.yaml';
  const hooks = listOf(parsed(await textIn(dir, source), parse).repos).flatMap((repo) =>
    listOf(recordOf(repo).hooks).map(recordOf),
  );
  const arePlain = hooks.every(({ language, pass_filenames }) => language === 'system' && pass_filenames === false);
  const runs = arePlain
    ? hooks.map(({ entry, args }) => [entry, ...listOf(args)].join(' '))
    : ['pre-commit run --all-files'];
  return runs.map((run) => ({ run, folder: '', source }));
}
