import type { Job, JobKind } from '../jobs.ts';
import { type Run, taskOf } from '../run.ts';
import type { AgentName } from '../settings.ts';

/** What a job asks of its worker. */
export interface Needs {
  /** It can only be done on the machine that has the project's folder. */
  home: boolean;
  /** It takes one of the worker's slots. */
  slot: boolean;
  agent?: AgentName;
  account?: string;
  tools: string[];
  /** Its code comes from a remote that the user named, not from a server. */
  remote?: boolean;
  /** Where its task was last worked on, which has its conversation and its installed dependencies. */
  prefers?: string;
}

/** These run an agent or the project's code. The others are brief, and read or write the project's folder. */
const TRAVELLING: JobKind[] = ['turn', 'check', 'land', 'survey', 'test', 'measure'];

/** Files under `copy` are secrets, which are neither stored nor sent. */
export const staysHome = ({ config }: Pick<Run, 'config'>) => Boolean(config?.copy?.length);

/** `toolsFor` names the programs that the project's commands use. */
export function needsOf(run: Run, job: Job, toolsFor: (run: Run) => string[]): Needs {
  if (!TRAVELLING.includes(job.kind)) return { home: true, slot: false, tools: [] };
  const task = job.task === null ? null : taskOf(run, job.task);
  const agent = job.kind === 'turn' ? (task?.lastAgent ?? run.settings.agent) : undefined;
  return {
    home: staysHome(run),
    slot: true,
    agent,
    tools: [...toolsFor(run), ...(job.kind === 'test' || job.kind === 'measure' ? ['chromium'] : [])],
    remote: run.settings.remote !== undefined,
    prefers: task?.worker?.site,
  };
}
