// A provider's limit holds for every run that uses the agent, so each run's pauses are shared with the others.
import { createHash } from 'node:crypto';
import type { FailureReason } from '../../core/rules/continuation/constants.ts';
import { AGENT_NAMES, type AgentName } from '../../core/rules/settings.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Database, Transaction } from './database.ts';

/** Two commands are two agents, though both have the name `command`. */
export function accountOf({ settings }: Pick<Run, 'settings'>, agent: AgentName): string {
  if (agent !== 'command' && agent !== 'acp') return agent;
  return `${agent}-${createHash('sha256')
    .update(settings.agentCommand ?? '')
    .digest('hex')
    .slice(0, 8)}`;
}

export const currentPauses = ({ clock }: Database, tx: Transaction) =>
  tx.pause.findMany({ where: { until: { gt: new Date(clock.now()) } }, orderBy: { account: 'asc' } });

export async function withSharedPauses(db: Database, tx: Transaction, run: Run): Promise<Run> {
  const pauses = { ...run.agents.pauses };
  for (const pause of await currentPauses(db, tx)) {
    const [agent, until] = [pause.agent as AgentName, pause.until.getTime()];
    const own = pauses[agent];
    if (pause.account === accountOf(run, agent) && (!own || (own.until ?? Infinity) < until))
      pauses[agent] = { reason: pause.reason as FailureReason, until };
  }
  return { ...run, agents: { ...run.agents, pauses } };
}

/** A rejected login is not shared: it is a question in its run, and may be one machine's alone. */
export async function sharePauses(tx: Transaction, before: Run, run: Run): Promise<void> {
  for (const agent of AGENT_NAMES) {
    const [was, is] = [before.agents.pauses[agent], run.agents.pauses[agent]];
    if (was?.until === is?.until) continue;
    const account = accountOf(run, agent);
    if (is?.until) {
      const data = { agent, reason: is.reason, until: new Date(is.until) };
      await tx.pause.upsert({ where: { account }, create: { account, ...data }, update: data });
    } else if (!is && was?.until) await tx.pause.deleteMany({ where: { account, until: new Date(was.until) } });
  }
}

export const removePause = ({ prisma }: Database, account: string) => prisma.pause.deleteMany({ where: { account } });
