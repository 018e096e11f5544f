import { TRIMMED_EXCERPT } from '../../prompts/prompt.ts';
import { formatStack } from '../../reports/wording.ts';
import { planAnswers } from '../../rules/plan-questions.ts';
import { rowOf } from '../../rules/roles.ts';
import type { Run } from '../../rules/state/run.ts';
import type { Task } from '../../rules/state/task.ts';
import { sectionOf } from '../../rules/task.ts';
import { newScenarios } from './coverage.ts';
import { isPageRepair } from './rules/pages.ts';
import { skeletonOf } from './skeleton.ts';
import { briefOf, buildOf } from './state.ts';

/** A repair has templates of its own. */
export function templateFor(task: Task): string | undefined {
  if (!task.scenarios) return undefined;
  if (isPageRepair(task) && task.turn.purpose === 'work') return 'mend_pages';
  if (task.turn.purpose === 'judge_test') return 'judge_scenario';
  return task.turn.purpose === 'work' && rowOf(task).changes === 'specs' ? 'fix_specs' : undefined;
}

/** What a build run's prompts know beyond the others. `toolchains` are those that are installed. */
export function buildView(run: Run, task: Task, toolchains: string[]) {
  const build = buildOf(run);
  const brief = briefOf(run);
  return {
    brief: brief && { ...brief, judged: brief.asked.filter(({ kind }) => kind !== 'behaviour') },
    answers: planAnswers(run).filter(({ isOfUser }) => isOfUser),
    waitsForAnswers: run.settings.oversight === 'ask',
    isSkeleton:
      build.plan && !build.followUp && build.plan.scenarios.length > 0 && skeletonOf(build.plan) === sectionOf(task),
    parse: { ...run.parse, stack: formatStack(run.parse.techStack), features: run.parse.features.join(', ') },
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
