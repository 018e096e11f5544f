import { join } from 'node:path';
import { agents } from '../../lib/agents/index.ts';
import { isFatal } from '../../lib/problem.ts';
import type { Failure, Role } from '../../lib/rules/run.ts';
import { type JobContext, ownTask, withScratch } from '../job-context.ts';

/** Runs the agent once, passing on its output and usage. Null when the agent itself did not fail. */
export async function takeTurn(context: JobContext, role: Role, prompt: string, cwd: string): Promise<Failure | null> {
  const { run, signal, emit, report } = context;
  const task = ownTask(context);
  const end = await withScratch(context, (scratch) =>
    agents[run.settings.agent].run({
      role,
      prompt,
      cwd,
      signal,
      description: run.description,
      task: task.role === 'implementer' ? task : null,
      attempt: task.attempts,
      tier: task.tier,
      verdictFile: join(scratch, 'verdict.json'),
      settings: run.settings,
      timeoutMs: run.settings.limits.attemptMs,
      emit: (event) =>
        event.type === 'usage' ? report({ usage: event.usage }) : emit({ type: 'agent', task: task.key, role, event }),
    }),
  );
  if (end.ok) return null;
  const [first = '', ...rest] = end.error.split('\n');
  const summary = [first, rest.at(-1)].filter(Boolean).join(' ').slice(0, 500);
  if (isFatal(summary)) throw new Error(summary);
  return { kind: end.timedOut ? 'timeout' : 'crash', summary, detail: rest.join('\n') };
}
