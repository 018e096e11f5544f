// Runs whose agent is a shell script.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { io } from 'socket.io-client';
import type { StoredEvent } from '../../lib/core/rules/events.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { newFolder, type Zeus } from './zeus.ts';

export interface ScriptedTask {
  key: string;
  dependsOn?: string[];
  /** What its agent does after it has written a file named for the task. */
  script?: string;
}

export function writeFiles(files: Record<string, string>, folder = newFolder()): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export const numbered = (count: number, prefix = 't') =>
  Array.from({ length: count }, (_, index) => prefix + String(index).padStart(3, '0'));

/** A build run without reviews whose planner writes these tasks. */
export function requestFor(tasks: ScriptedTask[], documents: Record<string, string> = {}) {
  const files = tasks.flatMap(({ key, dependsOn = [], script = '' }) => [
    [`plan/sections/${key}.md`, `---\ndependsOn: [${dependsOn}]\n---\nWrite ${key}.txt.\n`],
    [key, `echo ${key} >${key}.txt\n${script}\n`],
  ]);
  const folder = writeFiles({
    'plan/claude-plan.md': 'A plan.\n',
    'plan/claude-brief.md': 'Pages: no\nKeeps data: no\nAccounts: no\n',
    ...Object.fromEntries(files),
  });
  writeFiles(documents, join(folder, 'plan'));
  const agentCommand = `case $ZEUS_ROLE in planner) cp -r ${folder}/plan/. docs/zeus ;; implementer) . ${folder}/$ZEUS_TASK ;;
    reviewer) echo '{"findings": []}' >$ZEUS_VERDICT_FILE ;; architect) echo '{"verdict": "APPROVED"}' >$ZEUS_VERDICT_FILE ;; esac`;
  return { kind: 'build', description: 'a CLI tool', dir: newFolder(), agent: 'command', agentCommand, review: false };
}

/** Passes on a run's events as a browser gets them, and resolves when the run closes. */
export function watch(zeus: Zeus, run: string, onEvents: (events: StoredEvent[]) => void): Promise<void> {
  const socket = io(zeus.link.origin, { auth: { token: zeus.token }, transports: ['websocket'], forceNew: true });
  let after = 0;
  return new Promise((resolve) => {
    socket.on('connect', () => socket.emit('subscribe', { run, after }));
    socket.on('events', ({ events }: { events: StoredEvent[] }) => {
      after = events.at(-1)?.seq ?? after;
      onEvents(events);
      if (events.some(({ type }) => type === 'closed')) resolve(void socket.close());
    });
  });
}

/** Starts a run, and waits until it has ended. It throws unless every task has landed at its first attempt. */
export async function carryOut(zeus: Zeus, request: object) {
  const { id } = await zeus.api<RunJson>('/runs', request);
  const events: StoredEvent[] = [];
  await watch(zeus, id, (page) => events.push(...page.filter(({ type }) => type !== 'agent')));
  const run = await zeus.api<RunJson>(`/runs/${id}`);
  if (run.tasks.length === 0 || run.tasks.some(({ status, attempts }) => status !== 'completed' || attempts !== 1))
    throw new Error(`The run did not go as scripted: ${JSON.stringify([run.errors, run.tasks])}`);
  const timesOf = (matches: (event: StoredEvent) => boolean) => events.filter(matches).map(({ at }) => Date.parse(at));
  return { run, events, timesOf };
}
