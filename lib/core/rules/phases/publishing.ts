// A run that is to become a pull request is pushed before its report is written.

import { say } from '../../messages/index.ts';
import type { Message } from '../../messages/message.ts';
import { ask } from '../decisions.ts';
import { addJob, goToStep } from '../draft.ts';
import type { JobResults } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
import type { Pushed, Run } from '../state/run.ts';

const QUESTION = 'ci-change';

export const wantsPull = ({ settings }: Pick<Run, 'settings'>) => Boolean(settings.pr || settings.draftPr);

const answerOf = ({ decisions }: Run) => decisions.find(({ key }) => key === QUESTION)?.answer;

/** Whether a person has let the run's changes to CI go out. */
export const mayPushCi = (run: Run) => answerOf(run)?.option === 'push';

/** Takes the next step towards that. A push that has failed is settled too. */
export function isPushSettled(draft: Draft): boolean {
  const { run } = draft;
  if (!wantsPull(run) || run.stopped || run.pushed || run.notPushed) return true;
  if (draft.run.step === QUESTION && !mayPushCi(run)) {
    if (answerOf(run)) run.notPushed = { why: 'declined', cause: say.pull.declined({ run: run.id }) };
    return run.notPushed !== undefined;
  }
  goToStep(draft, 'publish');
  addJob(draft, 'publish');
  return false;
}

export function notePushed({ run, events }: Draft, { pullRequest, branch, title, text }: Pushed): void {
  Object.assign(run, { pushed: { pullRequest, branch, title, text }, notPushed: undefined });
  events.push({ type: 'pushed', pullRequest });
}

/** CI runs with the repository's secrets, so only a person can answer, whatever the oversight. */
export function published(draft: Draft, outcome: JobResults['publish']): void {
  if ('pushed' in outcome) return notePushed(draft, outcome.pushed);
  if ('notPushed' in outcome) return void Object.assign(draft.run, outcome);
  goToStep(draft, QUESTION);
  ask(draft, {
    key: QUESTION,
    kind: 'ci_change',
    question: say.pull.askAboutCi({ files: outcome.held.join(', ') }),
    evidence: [{ label: 'diff', text: outcome.diff }],
    options: [
      { key: 'push', label: say.pull.pushIt },
      { key: 'keep', label: say.pull.keepIt },
    ],
    fallback: null,
  });
}

export const publishFailed = (draft: Draft, cause: Message) =>
  published(draft, { notPushed: { why: 'failed', cause } });
