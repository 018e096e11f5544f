// Whole runs on real toolchains. The agent is a script that copies the files in stacks/projects, after one mistake each.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { briefWith, planFiles } from './projects.ts';
import { git, read } from './sandbox.ts';
import { scriptedAgent } from './scripted-agent.ts';
import { toolchainEnv } from './toolchains.ts';
import { ownZeus } from './zeus.ts';

export const timeout = 900_000;

/**
 * Each feature gets a scenario. `mistake` is a file with a text in it to replace, for the first attempt of the first task.
 */
export async function build(project, description, features, [path, right, wrong]) {
  const scenarios = features.map((name, index) => `QA-0${index + 1} Works\nFeature: ${name}`);
  const folder = join(import.meta.dirname, '../stacks/projects', project);
  const tasks = readdirSync(folder).filter((name) => name !== 'specs');
  const sections = Object.fromEntries(tasks.map((key) => [key, {}]));
  const agent = scriptedAgent({
    planner: ({ write }) => write({ ...planFiles(sections, scenarios), ...briefWith(description, ...features) }),
    implementer({ task, attempt, cwd, write }) {
      cpSync(join(folder, task), cwd, { recursive: true });
      if (attempt === 1 && task === tasks[0]) write({ [path]: read(cwd, path).replace(right, wrong) });
    },
    tester: ({ cwd }) => cpSync(join(folder, 'specs'), cwd, { recursive: true }),
  });
  const zeus = await (await ownZeus(toolchainEnv())).serve();
  const { id } = await zeus.start({ description, review: false, limits: { appStartMs: 180_000 }, ...agent.request });
  const run = await zeus.settled(id, timeout);
  const report = await zeus.report(id);
  expect(run, report).toMatchObject({ result: 'SUCCESS', tests: { passed: scenarios.length, healerLoops: 0 } });
  expect(git(run.dir, 'status', '--porcelain')).toBe('');
  const events = await zeus.events(id);
  const commands = (type) => [...new Set(events.filter((event) => event.type === type).map(({ command }) => command))];
  return { zeus, run, report, agent, commands, retry: agent.turns('implementer', tasks[0])[1] };
}

export const evidence = (run) =>
  Object.fromEntries(run.tests.evidence.map(({ feature, strength }) => [feature, strength]));
