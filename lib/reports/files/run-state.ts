// Two views for a person who opens the project folder and wants to know where the run stands.

import { english } from '../../messages/index.ts';
import { bullets, code, document, plain, table } from '../../messages/markdown.ts';
import { allowanceOf, BUDGET_UNITS, usedBy } from '../../rules/budget.ts';
import { openDecisions } from '../../rules/decisions.ts';
import { timesRepeated } from '../../rules/recovery/signature.ts';
import { PHASES } from '../../rules/run.ts';
import { attemptLimit } from '../../rules/settings.ts';
import type { Run } from '../../rules/state/run.ts';
import { attemptsOf, openSteps, ownSteps } from '../../rules/task.ts';
import { describeWait, formatUsage } from '../wording.ts';

export function renderWorkflowState(run: Run): string {
  const used = usedBy(run);
  const budgets = BUDGET_UNITS.flatMap((unit) => {
    const allowed = allowanceOf(run, unit);
    return allowed ? `Budget: ${Number(used[unit].toFixed(2))} of ${Number(allowed.toFixed(2))} ${unit}` : [];
  });
  const tasks = run.tasks.map((task) => [
    plain(task.key),
    task.status,
    task.stage,
    String(task.attempt.number),
    `${ownSteps(task).length - openSteps(task).length} of ${ownSteps(task).length}`,
    task.turn.agent ?? '',
    task.wait ? english(describeWait(task.wait)) : '',
  ]);
  const asked = openDecisions(run).map(({ id, question }) => `${code(id)}: ${plain(english(question))}`);
  return document(
    '# Workflow state',
    bullets([
      `Phases: ${PHASES.map((phase) => `${phase} (${run.phases[phase].status})`).join(', ')}`,
      `Agent calls: ${run.agentCalls}`,
      `Usage: ${english(formatUsage(run.usage))}`,
      ...budgets,
    ]),
    '## Tasks',
    table(['Task', 'Status', 'Stage', 'Attempts', 'Steps done', 'Agent', 'Waits'], tasks),
    '## Open decisions',
    asked.length > 0 ? bullets(asked) : 'None.',
  );
}

export function renderLoopState(run: Run): string {
  const { limits } = run.settings;
  const rows = run.tasks.map((task) => {
    const { turns, strikes, progress, tries, escalations, unblocks, reassignments, merges } = task.counters;
    return [
      plain(task.key),
      `${turns} of ${limits.turnsPerTask}`,
      `${attemptsOf(task)} of ${attemptLimit(run.settings)}`,
      `${strikes.work} / ${strikes.review} / ${strikes.land}`,
      `${timesRepeated(task)} of ${limits.sameFailures}`,
      `${progress.turnsInARow} / ${progress.turnsOnStep} / ${progress.turnsWithoutProgress}`,
      Object.entries(tries)
        .map(([reason, count]) => `${reason} ${count}`)
        .join(', '),
      ...[escalations, unblocks, reassignments, merges].map(String),
    ];
  });
  const head = [
    'Task',
    'Agent calls',
    'Attempts',
    'Failures in a row: work / review / landing',
    'Same failure',
    'Turns: in a row / on one step / without progress',
  ];
  const failures = run.tasks.flatMap(({ key, failures }) =>
    failures.map(({ kind, summary }) => `${plain(key)} (${kind}): ${plain(english(summary))}`),
  );
  return document(
    '# Loop state',
    bullets([
      `Healer loops: ${run.tests.healerLoops} of ${limits.healerLoops}`,
      `New plans: ${run.replans} of ${limits.replans}`,
    ]),
    table([...head, 'Backoff tries', 'Escalations', 'Unblocks', 'Reassignments', 'Merges'], rows),
    '## Failures',
    failures.length > 0 ? bullets(failures) : 'None.',
  );
}
