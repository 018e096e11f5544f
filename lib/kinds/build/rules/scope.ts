import { sectionKeyOf } from '../../../plans/plan.ts';
import { ARCHIVE, BRIEF, DOCS, INTERVIEW, isIn, SCENARIOS, SPECS } from '../../../rules/paths.ts';
import { rowOf } from '../../../rules/roles.ts';
import type { Run } from '../../../rules/state/run.ts';
import type { Task } from '../../../rules/state/task.ts';
import { sectionOf } from '../../../rules/task.ts';
import { buildOf } from '../state.ts';

/** Where the tester can tell the project's own tools to leave the specs alone. */
const TOOL_SETTINGS =
  /(^|\/)((vite|vitest|jest|eslint)\.config\.\w+|[jt]sconfig[\w.]*\.json|biome\.jsonc?|package\.json|\.\w+(ignore|rc[\w.]*))$/;

/** Whether a task may change a path. Other changes are left out of its work, so no agent can edit its own exam. */
export function mayChange(run: Run, task: Task, path: string): boolean {
  const [{ changes }, { plan, followUp }] = [rowOf(task), buildOf(run)];
  // Once work has begun the brief and the scenarios are fixed, so that a new plan can't drop what is hard.
  if (changes === 'plan' && [BRIEF, SCENARIOS].includes(path.toLowerCase())) return run.phase === 'planning';
  if (changes === 'plan') return isIn(DOCS, path) && path !== INTERVIEW && !isIn(ARCHIVE, path);
  if (changes === 'specs' && path === SCENARIOS) return plan?.scenarios.length === 0 && !task.scenarios;
  if (isIn(DOCS, path)) return sectionKeyOf(path) === sectionOf(task);
  // An earlier run's specs are its evidence, and change only by a ruling.
  if (followUp?.specs.includes(path) && !task.scenarios) return false;
  return changes === 'specs' ? isIn(SPECS, path) || TOOL_SETTINGS.test(path) : !isIn(SPECS, path);
}
