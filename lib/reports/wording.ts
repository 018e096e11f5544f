import type { OwnEvents, RunEvent } from '../rules/events.ts';
import { PHASES, type Phase } from '../rules/run.ts';
import type { Parse } from '../rules/state/project.ts';
import type { Wait } from '../rules/state/task.ts';
import type { Usage } from '../rules/state/values.ts';

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatUsage({ inputTokens, outputTokens, costUsd }: Usage): string {
  const cost = costUsd === null ? 'no cost reported' : `$${costUsd.toFixed(costUsd < 1 ? 4 : 2)}`;
  return `${inputTokens.toLocaleString('en')} tokens in, ${outputTokens.toLocaleString('en')} out, ${cost}`;
}

export const formatStack = ({ frontend, backend, db }: Parse['techStack']) =>
  [frontend, backend, db].filter(Boolean).join(', ') || 'none named';

export const phaseTitle = (phase: Phase) =>
  `Phase ${PHASES.indexOf(phase)} — ${phase.charAt(0).toUpperCase()}${phase.slice(1)}`;

export function describeWait(wait: Wait): string {
  switch (wait.kind) {
    case 'backoff':
    case 'agent':
      return wait.until === null
        ? 'for you to mend its login or settings'
        : `until ${new Date(wait.until).toLocaleString('sv')} (${wait.reason.replace('_', ' ')})`;
    case 'decision':
      return 'for a decision';
    case 'plan':
      return 'for a new plan';
    case 'idle':
      return 'for a rest after many turns in a row';
    case 'blocked':
      return 'for the architect to unblock it';
  }
}

/** What the events of one kind of run tell a reader. */
export type OwnFacts = { [T in keyof OwnEvents]?: (event: OwnEvents[T]) => string[] };

const ownFactsOf = <T extends keyof OwnEvents>(own: OwnFacts, type: T, event: OwnEvents[T]) => own[type]?.(event) ?? [];

/** What an event tells a reader of the log or the terminal, one fact a line. */
export function factsOf(event: RunEvent, own: OwnFacts): string[] {
  switch (event.type) {
    case 'run':
      return event.status === 'paused' || event.status === 'cancelled' ? [`The run was ${event.status}`] : [];
    case 'phase':
      return event.status === 'skipped' || event.status === 'failed'
        ? [`${phaseTitle(event.phase)}: ${event.status}`]
        : [];
    case 'task': {
      const { task, status, durationMs, reason } = event;
      if (event.wait) return event.wait.kind === 'decision' ? [] : [`Task ${task}: waits ${describeWait(event.wait)}`];
      if (status === 'in_progress' || status === 'pending') return [];
      if (status === 'completed' && durationMs === null) return [`Task ${task}: had landed already`];
      const time = durationMs === null ? '' : ` in ${formatDuration(durationMs)}`;
      return [`Task ${task}: ${status}${time}${reason ? `. ${reason}` : ''}`];
    }
    case 'turn':
      return [`Task ${event.task}: ${event.role} (${event.agent}) started, attempt ${event.attempt}`];
    case 'action':
      return [`Task ${event.task}: ${event.action}. ${event.reason}`];
    case 'note':
      return [`Task ${event.task}: a note from the user: ${event.text}`];
    case 'verdict':
      if (event.fault) return [`Task ${event.task}: the ${event.role} finds the ${event.fault} wrong`];
      return [`Task ${event.task}: the ${event.role}'s verdict is ${event.verdict}`];
    case 'complaint':
      return [`Task ${event.task}: the ${event.role} is asked to correct its output. ${event.text}`];
    case 'decision':
      if (event.status === 'withdrawn') return [];
      return [
        event.answer
          ? `Decided by ${event.name ?? event.by}: ${event.question} → ${event.answer}`
          : `Asked: ${event.question}`,
      ];
    case 'adopted':
      return [`Taken up from the state file, which had stopped in the ${event.phase} phase`];
    case 'moved':
      return [`The folder is now ${event.dir}`];
    case 'surveyed':
      return [`Agents available: ${event.agents.join(', ')}`, `Existing code: ${event.files} file(s)`];
    case 'attempt.failed':
      return [`Task ${event.task}: attempt ${event.attempt} failed. ${event.summary}`];
    case 'server':
      return [`Server: ${event.command} on port ${event.port}`];
    case 'tests':
      if (event.by === 'checks') return [`Checks passed: ${event.passed} of ${event.total}`];
      return [`Tests passed: ${event.passed} of ${event.total}`, `Healer loops: ${event.healerLoops}`];
    case 'applied':
      return [event.message];
    case 'error':
      return [`${event.grade}: ${event.message}`];
    case 'steps':
    case 'check':
    case 'usage':
    case 'progress':
    case 'closed':
    case 'agent':
      return [];
    default:
      return ownFactsOf(own, event.type, event);
  }
}
