import { formatDuration } from '../../core/messages/amounts.ts';
import { say, word, wordIfKnown } from '../../core/messages/index.ts';
import { joined, type Message, sentences } from '../../core/messages/message.ts';
import { howToAllow } from '../../core/rules/environment.ts';
import type { RunEvent } from '../../core/rules/events.ts';
import { PHASES, type Phase } from '../../core/rules/state/statuses.ts';
import type { Wait } from '../../core/rules/state/task.ts';
import type { Usage } from '../../core/rules/state/values.ts';
import type { Parse } from '../../project/descriptions/schema.ts';

export function formatUsage({ inputTokens, outputTokens, costUsd }: Usage): Message {
  const cost = costUsd === null ? say.amount.noCost : `$${costUsd.toFixed(costUsd < 1 ? 4 : 2)}`;
  return say.amount.usage({
    inputTokens: inputTokens.toLocaleString('en'),
    outputTokens: outputTokens.toLocaleString('en'),
    cost,
  });
}

export const formatStack = ({ frontend, backend, db }: Parse['techStack']) =>
  [frontend, backend, db].filter(Boolean).join(', ') || say.log.noneNamed;

export const phaseTitle = ({ phase, title }: { phase: Phase; title: Message }) =>
  say.log.phase({ number: PHASES.indexOf(phase), title });

export const describePush = ({ pullRequest: url }: { pullRequest: string | null }) =>
  url ? say.pull.pushedTo({ url }) : say.pull.pushed;

export function describeWait(wait: Wait): Message {
  switch (wait.kind) {
    case 'backoff':
    case 'agent':
      return wait.until === null
        ? say.log.waitForMending
        : say.log.waitUntil({
            until: new Date(wait.until).toLocaleString('sv'),
            reason: wordIfKnown(wait.reason.replace('_', ' ')),
          });
    case 'decision':
      return say.log.waitForDecision;
    case 'plan':
      return say.log.waitForPlan;
    case 'contest':
      return say.contest.wait;
    case 'idle':
      return say.log.waitForRest;
    case 'blocked':
      return say.log.waitForArchitect;
  }
}

/** What the events of one kind of run tell a reader. */
export type OwnFacts<Events = Record<string, never>> = { [T in keyof Events]?: (event: Events[T]) => Message[] };

/** What an event tells a reader of the log or the terminal, one fact a line. */
export const factsOf = (event: { type: string }, own: OwnFacts): Message[] =>
  own[event.type]?.(event as never) ?? commonFactsOf(event as RunEvent);

function commonFactsOf(event: RunEvent): Message[] {
  switch (event.type) {
    case 'run':
      return event.status === 'paused'
        ? [say.log.runPaused]
        : event.status === 'cancelled'
          ? [say.log.runCancelled]
          : [];
    case 'phase':
      return event.status === 'skipped' || event.status === 'failed'
        ? [joined([phaseTitle(event), word(event.status)], ': ')]
        : [];
    case 'task': {
      const { task, status, durationMs, reason } = event;
      if (event.wait)
        return event.wait.kind === 'decision' ? [] : [say.log.taskWaits({ task, wait: describeWait(event.wait) })];
      if (status === 'in_progress' || status === 'pending') return [];
      if (status === 'completed' && durationMs === null) return [say.log.taskLandedAlready({ task })];
      const end =
        durationMs === null
          ? say.task.about({ task, cause: word(status) })
          : say.log.taskEnded({ task, status: word(status), duration: formatDuration(durationMs) });
      return [joined([end, reason], '. ')];
    }
    case 'turn':
      // A judge may take a turn before the first attempt has begun.
      return [
        say.log.turn({ task: event.task, role: word(event.role), agent: event.agent, attempt: event.attempt || 1 }),
      ];
    case 'action':
      return [say.log.action({ task: event.task, action: word(event.action), reason: event.reason })];
    case 'taken_over':
      return [say.log.takenOver({ task: event.task, dir: event.dir })];
    case 'note':
      return [say.log.note({ task: event.task, text: event.text })];
    case 'verdict':
      if (event.fault) return [say.log.fault({ task: event.task, role: word(event.role), fault: word(event.fault) })];
      return [say.log.verdict({ task: event.task, role: word(event.role), verdict: wordIfKnown(event.verdict) })];
    case 'complaint':
      return [say.log.complaint({ task: event.task, role: word(event.role), text: event.text })];
    case 'decision':
      if (event.status === 'withdrawn') return [];
      return [
        event.answer
          ? say.log.decided({
              name: event.name ?? word(event.by ?? 'auto'),
              question: event.question,
              answer: event.answer,
            })
          : say.log.asked({ question: event.question }),
      ];
    case 'adopted':
      return [say.log.adopted({ phase: word(event.phase) })];
    case 'refused':
      return [sentences(event.message, howToAllow(event))];
    case 'moved':
      return [say.log.moved({ dir: event.dir })];
    case 'surveyed':
      return [
        say.log.agentsAvailable({ agents: event.agents.join(', ') }),
        say.log.existingCode({ files: event.files }),
      ];
    case 'attempt.failed':
      return [say.log.attemptFailed({ task: event.task, attempt: event.attempt || 1, summary: event.summary })];
    case 'server':
      return [say.log.server({ command: event.command, port: event.port })];
    case 'tests':
      if (event.by === 'checks')
        return event.total > 0 ? [say.log.checksPassed({ passed: event.passed, total: event.total })] : [];
      return [
        say.log.testsPassed({ passed: event.passed, total: event.total }),
        say.log.healerLoops({ healerLoops: event.healerLoops }),
      ];
    case 'pushed':
      return [describePush(event)];
    case 'applied':
      return [event.message];
    case 'error':
      return [joined([word(event.grade), event.message], ': ')];
    default:
      return [];
  }
}

export const clockTime = (at: string) => new Date(at).toTimeString().slice(0, 8);
