// `zeus milestone` from its start to its exit, with no server running.
import { spawnSync } from 'node:child_process';
import { msOf, repeat, spread } from '../support/figures.ts';
import { agentThat, committed, plannedRepository } from '../support/repositories.ts';
import { CLI, cleanEnv } from '../support/zeus.ts';

const [TASKS, SLOTS, TASK_S, REPEATS] = [8, 4, 2, 5];

export async function wholeCommand(): Promise<void> {
  const env = cleanEnv({ ZEUS_AGENT_COMMAND: agentThat(`sleep ${TASK_S}`) });
  // The first also makes the database.
  const [, ...times] = await repeat(1 + REPEATS, () => {
    const cwd = committed(plannedRepository(TASKS, 'true'));
    const args = `milestone --agent command --yes --no-review --concurrency ${SLOTS}`.split(' ');
    return msOf(() => {
      const { status, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, env });
      if (status !== 0) throw new Error(String(stderr));
    });
  });
  const seconds = times.map((ms) => ms / 1000);
  const ratios = seconds.map((one) => one / ((TASKS / SLOTS) * TASK_S));
  console.log(`${spread(seconds, 1)} s, ${spread(ratios)} times what the agents need`);
}
