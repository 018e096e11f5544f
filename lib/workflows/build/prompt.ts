import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Mustache from 'mustache';
import { fenced } from '../../documents/markdown.ts';
import { PLAN, SCENARIOS } from '../../documents/paths.ts';
import { type PlanFiles, sectionText, textAt } from '../../documents/plan.ts';
import { formatStack } from '../../documents/wording.ts';
import { PACKAGE_ROOT } from '../../installation.ts';
import { type Run, type Task, taskOf } from '../../rules/run.ts';

/** The planner gets all of the request. The others get this much, and the path of the rest. */
const REQUEST_EXCERPT = 4000;
const LISTED_FILES = 60;

export interface Surroundings {
  plan: PlanFiles;
  /** The project's files, without Zeus's documents. */
  files: string[];
  /** Whether the worktree holds this task's earlier work. */
  resumed: boolean;
  /** Earlier work that conflicted, and that the task has to do again. */
  setAside: { ref: string; diff: string } | null;
}

const template = (name: string) =>
  readFileSync(join(PACKAGE_ROOT, 'lib/workflows/build/prompts', `${name}.md`), 'utf8');

export function buildPrompt(run: Run, task: Task, { plan, files, resumed, setAside }: Surroundings): string {
  const failure = task.failures.at(-1);
  const whole = task.role === 'planner' || run.description.length <= REQUEST_EXCERPT;
  const view = {
    request: whole ? run.description : run.description.slice(0, REQUEST_EXCERPT),
    requestIsCut: !whole,
    parse: { ...run.parse, stack: formatStack(run.parse.techStack), features: run.parse.features.join(', ') },
    task,
    hasPlan: textAt(plan, PLAN) !== '',
    section: sectionText(plan, task.key),
    scenarios: textAt(plan, SCENARIOS),
    hasScenarios: Boolean(run.plan?.scenarios.length),
    dependencies: task.dependsOn.map((key) => `${key} (${taskOf(run, key).title})`).join(', '),
    missing: run.tasks
      .filter(({ role, status }) => role === 'implementer' && status !== 'completed')
      .map(({ title }) => title)
      .join('; '),
    checks: run.project.checks.map(({ command }) => `\`${command}\``).join(', '),
    start: run.project.start,
    files:
      files.slice(0, LISTED_FILES).join(', ') +
      (files.length > LISTED_FILES ? ` and ${files.length - LISTED_FILES} more` : ''),
    failure: failure && { summary: failure.summary, detail: failure.detail && fenced(failure.detail) },
    resumed,
    setAside: setAside && { ref: setAside.ref, diff: fenced(setAside.diff, 'diff') },
  };
  return Mustache.render(template(task.role), view, template, { escape: String }).replace(/\n{3,}/g, '\n\n');
}
