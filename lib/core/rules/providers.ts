import { stopEarly } from './control.ts';
import { answerTo } from './decisions.ts';
import type { Draft } from './kind-rules.ts';
import { AGENT_NAMES, type AgentName, agentOfRole } from './settings.ts';
import type { Task, Wait } from './state/task.ts';
import { roleOf } from './task.ts';

const usualAgent = ({ run }: Draft, task: Task) => {
  const role = roleOf(task);
  return (role === task.role && task.agent) || agentOfRole(run.settings, role);
};

/** The agent for a task's next turn: its usual one, else the run's fallback, else what it must wait for. */
export function agentFor(draft: Draft, task: Task): AgentName | Extract<Wait, { kind: 'agent' }> {
  const {
    settings,
    agents: { pauses },
  } = draft.run;
  const usual = usualAgent(draft, task);
  const candidates = [usual, settings.fallbackAgent ?? usual];
  const free = candidates.find((agent) => !pauses[agent]);
  if (free) return free;
  const [soonest] = candidates
    .flatMap((agent) => pauses[agent] ?? [])
    .sort((a, b) => (a.until ?? Infinity) - (b.until ?? Infinity));
  return { kind: 'agent', reason: soonest?.reason ?? 'unknown', until: soonest?.until ?? null };
}

export function liftPauses(draft: Draft): void {
  const { run, now } = draft;
  for (const agent of AGENT_NAMES) {
    const { until, asked } = run.agents.pauses[agent] ?? {};
    const answer = asked ? answerTo(draft, asked) : null;
    if (answer || (until ?? Infinity) <= now) delete run.agents.pauses[agent];
    if (answer?.option === 'own_model') run.agents.ownModels = [...(run.agents.ownModels ?? []), agent];
    if (answer?.option === 'stop') stopEarly(draft);
  }
}

/** For "retry now": the user knows better than the reset time. */
export function liftPause({ run }: Draft, agent: AgentName): void {
  if (run.agents.pauses[agent]?.reason !== 'auth') delete run.agents.pauses[agent];
}

export const liftPauseFor = (draft: Draft, task: Task) => liftPause(draft, usualAgent(draft, task));
