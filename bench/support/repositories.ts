// Repositories of a user, with a plan whose items a shell script carries out.
import { execFileSync } from 'node:child_process';
import { numbered, writeFiles } from './runs.ts';

export const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@localhost', '-c', 'gc.auto=0', ...args], {
    cwd,
    encoding: 'utf8',
  }).trim();

/** Files of 2 kB, thirty to a folder. */
export const filler = (count: number, folder = 'src') =>
  Object.fromEntries(
    numbered(count).map((name, index) => [`${folder}/${Math.floor(index / 30)}/${name}.txt`, `${name}\n`.repeat(300)]),
  );

export function committed(dir: string): string {
  for (const args of ['init -q -b main', 'add --all', 'commit -qm Start', 'repack -adq']) git(dir, ...args.split(' '));
  return dir;
}

/** Its items are independent. `check` is its only check. */
export const plannedRepository = (tasks: number, check: string, files: Record<string, string> = {}) =>
  writeFiles({
    'milestone.md': `## Phase 1\n${numbered(tasks)
      .map((key) => `- [ ] Write \`${key}.js\`\n`)
      .join('')}`,
    'zeus.config.json': JSON.stringify({ check }),
    ...files,
  });

/**
 * An implementer runs `script`, and writes a module and a test that fails without it. Where no check would run that
 * test, it writes a document, which needs none. A reviewer finds nothing.
 */
export const agentThat = (script = ':') => `
  if [ $ZEUS_ROLE = reviewer ]; then echo '{"findings": []}' >$ZEUS_VERDICT_FILE; exit; fi
  ${script}
  name=$(echo "$ZEUS_TASK" | tr -cd a-z0-9)
  if ! grep -q -e --test zeus.config.json; then echo One >$name.md; exit; fi
  echo 'exports.one = 1;' >$name.js
  echo "require('node:test')('$name', () => require('node:assert').equal(require('./$name.js').one, 1));" >$name.test.js`;

export const milestoneIn = (dir: string, review: boolean, script?: string) => ({
  ...{ kind: 'milestone', dir, review, yes: true, oversight: 'auto', concurrency: 4 },
  ...{ agent: 'command', agentCommand: agentThat(script) },
});
