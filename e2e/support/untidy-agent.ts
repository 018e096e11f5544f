import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { read, tempDir } from './sandbox.ts';

/** The agent in `untidy/`. With one seed, a task's turns go the same way each time. */
export function untidyAgent(seed) {
  const folder = tempDir();
  const agentCommand = `node '${join(import.meta.dirname, 'untidy/agent.js')}' ${seed} '${folder}'`;
  return {
    request: { agent: 'command', agentCommand },
    env: { ZEUS_AGENT: 'command', ZEUS_AGENT_COMMAND: agentCommand },
    habits: () => (existsSync(join(folder, 'habits')) ? read(folder, 'habits').trim().split('\n') : []),
  };
}
