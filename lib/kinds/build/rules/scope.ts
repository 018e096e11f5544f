import { ARCHIVE, BRIEF, DOCS, INTERVIEW, isIn, SCENARIOS, SPECS } from '../../../core/rules/paths.ts';
import { rowOf } from '../../../core/rules/roles.ts';
import type { Task } from '../../../core/rules/state/task.ts';
import { sectionOf } from '../../../core/rules/task.ts';
import { sectionKeyOf } from '../../../project/plans/plan.ts';
import type { BuildRun } from '../state.ts';

/** Where the tester can tell the project's own tools to leave the specs alone. */
const TOOL_SETTINGS =
  /(^|\/)((vite|vitest|jest|eslint)\.config\.\w+|[jt]sconfig[\w.]*\.json|biome\.jsonc?|package\.json|\.\w+(ignore|rc[\w.]*))$/;

/** Whether a task may change a path. Other changes are left out of its work, so no agent can edit the specs that judge it. */
export function mayChange(run: BuildRun, task: Task, path: string): boolean {
  const [{ changes }, { plan, followUp }] = [rowOf(task), run.own];
  // Once work has begun the brief and the scenarios are fixed, so that a new plan can't drop what is hard.
  if (changes === 'plan' && [BRIEF, SCENARIOS].includes(path.toLowerCase())) return run.phase === 'planning';
  if (changes === 'plan') return isIn(DOCS, path) && path !== INTERVIEW && !isIn(ARCHIVE, path);
  if (changes === 'specs' && path === SCENARIOS) return plan?.scenarios.length === 0 && task.spec.type !== 'repair';
  if (isIn(DOCS, path)) return sectionKeyOf(path) === sectionOf(task);
  // An earlier run's specs are its evidence, and change only by a ruling.
  if (followUp?.specs.includes(path) && task.spec.type !== 'repair') return false;
  return changes === 'specs' ? isIn(SPECS, path) || TOOL_SETTINGS.test(path) : !isIn(SPECS, path);
}
