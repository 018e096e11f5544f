import { TRIMMED_EXCERPT } from '../../agents/prompts/prompt.ts';
import { planAnswers } from '../../core/rules/plan-questions.ts';
import { rowOf } from '../../core/rules/roles.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { sectionOf } from '../../core/rules/task.ts';
import { formatStack } from '../../shared/reports/wording.ts';
import { newScenarios } from './coverage.ts';
import { isPageRepair } from './rules/pages.ts';
import { skeletonOf } from './skeleton.ts';
import type { BuildRun } from './state.ts';

/** A repair has templates of its own. */
export function templateFor(task: Task): string | undefined {
  if (task.spec.type !== 'repair') return undefined;
  if (isPageRepair(task) && task.turn.purpose === 'work') return 'mend_pages';
  if (task.turn.purpose === 'judge_test') return 'judge_scenario';
  return task.turn.purpose === 'work' && rowOf(task).changes === 'specs' ? 'fix_specs' : undefined;
}

/** What a build run's prompts know beyond the others. `toolchains` are those that are installed. */
export function buildView(run: BuildRun, task: Task, toolchains: string[]) {
  const build = run.own;
  const [{ parse }, brief] = [build, build.plan?.brief];
  return {
    brief: brief && { ...brief, judged: brief.asked.filter(({ kind }) => kind !== 'behaviour') },
    answers: planAnswers(run).filter(({ isOfUser }) => isOfUser),
    waitsForAnswers: run.settings.oversight === 'ask',
    isSkeleton:
      build.plan && !build.followUp && build.plan.scenarios.length > 0 && skeletonOf(build.plan) === sectionOf(task),
    parse: { ...parse, stack: formatStack(parse.techStack), features: parse.features.join(', ') },
    corrected: build.corrections && !build.followUp,
    followUp: build.followUp && {
      requests: build.followUp.requests.map((request) => request.slice(0, TRIMMED_EXCERPT)),
      added: newScenarios(build)
        .map(({ id }) => id)
        .join(', '),
    },
    hasSpecs: run.phase === 'testing' || Boolean(build.followUp?.specs.length),
    hasScenarios: Boolean(build.plan?.scenarios.length),
    nodeVersion: process.versions.node.split('.')[0],
    toolchains: toolchains.join(', ') || 'nothing',
  };
}
