import { lines, sentences } from '../../../core/messages/message.ts';
import { ask, STOP } from '../../../core/rules/decisions.ts';
import { addJob, beginPhase, endPhase, goToStep, recordError } from '../../../core/rules/draft.ts';
import { layersOf } from '../../../core/rules/graph.ts';
import type { JobResults } from '../../../core/rules/jobs.ts';
import { takeBaseline } from '../../../core/rules/phases/checks.ts';
import { skipToReport } from '../../../core/rules/phases/report.ts';
import { plannedTasks } from '../../../core/rules/run.ts';
import type { Task } from '../../../core/rules/state/task.ts';
import { addTask } from '../../../core/rules/tasks.ts';
import { buildSays } from '../messages/index.ts';
import type { BuildDraft } from '../state.ts';
import { afterReplanner, startReplanning } from './replanning.ts';

export function implementation(draft: BuildDraft): void {
  if (draft.run.step === 'plan') return afterReplanner(draft);
  if (draft.run.tasks.some((task) => task.wait?.kind === 'plan')) return startReplanning(draft);
  if (draft.run.step !== null) return afterTasks(draft);
  goToStep(draft, 'survey');
  addJob(draft, 'survey');
}

export function surveyed(draft: BuildDraft, { project }: JobResults['survey']): void {
  takeBaseline(draft, project);
  const sections = draft.run.own.plan?.sections ?? [];
  const layers = layersOf(sections);
  for (const section of sections) addTask(draft, { ...section, role: 'implementer', layer: layers.get(section.key) });
  goToStep(draft, 'tasks');
}

function afterTasks(draft: BuildDraft): void {
  const tasks = plannedTasks(draft.run);
  if (!tasks.some((task) => task.status === 'completed')) {
    endPhase(draft, 'failed');
    recordError(draft, 'PHASE_SKIP', buildSays.nothingToTest);
    return skipToReport(draft, buildSays.noTaskLanded);
  }
  const failed = tasks.filter((task) => task.status === 'failed' || task.status === 'abandoned');
  const choice = failed.length > draft.run.settings.limits.toleratedFailures ? askAboutFailures(draft, failed) : 'test';
  if (!choice) return;
  endPhase(draft, 'completed');
  if (choice === 'test') beginPhase(draft, 'testing');
  else skipToReport(draft, buildSays.stoppedAfterFailures);
}

function askAboutFailures(draft: BuildDraft, failed: Task[]): string | undefined {
  return ask(draft, {
    key: 'many-failed',
    kind: 'many_failed',
    question: buildSays.askManyFailed({ count: failed.length }),
    evidence: [{ label: 'error', text: lines(...failed.map((task) => sentences(`${task.key}:`, task.reason))) }],
    options: [{ key: 'test', label: buildSays.testWhatLanded }, STOP],
    fallback: {
      option: 'test',
      reason: buildSays.whyTest,
      undo: buildSays.undoTest,
    },
  })?.option;
}
