import { addJob, beginPhase, endPhase, goToStep, notePrepared } from '../../core/rules/draft.ts';
import type { KindRules } from '../../core/rules/kind-rules.ts';
import { REPORT_PHASE } from '../../core/rules/phases/report.ts';
import { addTask } from '../../core/rules/tasks.ts';
import { askSays } from './messages/index.ts';
import type { AskDraft, AskTypes, Mention } from './state.ts';
import { answerIn } from './state.ts';

function answering(draft: AskDraft): void {
  const { run } = draft;
  if (run.step === null && !run.stopped) {
    goToStep(draft, 'answer');
    return addJob(draft, 'prepare');
  }
  // A planner only reads, so its turn gets no install and no services.
  if (run.tasks.length === 0 && !run.stopped)
    return void addTask(draft, {
      key: 'question',
      role: 'planner',
      title: askSays.task,
      instructions: run.description,
      spec: { type: 'question' },
    });
  const isAnswered = answerIn(run) !== null;
  if (isAnswered && !run.own.files) return addJob(draft, 'find_files');
  endPhase(draft, isAnswered ? 'completed' : 'failed');
  beginPhase(draft, 'report');
}

function noteFiles({ run }: AskDraft, files: Mention[]): void {
  run.own.files = files;
}

export const rules: KindRules<AskTypes> = {
  folder: 'shared',
  startsApp: false,
  phases: { implementation: { title: askSays.answering, next: answering }, report: REPORT_PHASE },
  done: { prepare: notePrepared, find_files: noteFiles },
  failed: { find_files: (draft) => noteFiles(draft, []) },
  mayChange: () => false,
  assess: (run) => ({
    verdict:
      answerIn(run) === null
        ? { result: 'FAILED', shortfalls: [run.tasks[0]?.reason ?? run.stopped ?? askSays.notAnswered] }
        : { result: 'SUCCESS', shortfalls: [] },
    headlines: { SUCCESS: askSays.answered, FAILED: askSays.notAnswered },
  }),
};
