import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { isAlive, tempDir } from '../../../e2e/support/sandbox.ts';
import { inWords } from '../../core/messages/index.ts';
import { PACKAGE_ROOT } from '../machine/installation.ts';
import { groupsUnder } from './descendants.ts';
import { runProcess, shell } from './process.ts';

const run = (command, options = {}) => runProcess(shell(command), { cwd: tempDir(), timeoutMs: 60_000, ...options });

/** Prints the ids of a child in its own group and, on Linux, of one that has left the group and the environment. */
const LEAVES_CHILDREN = `sleep 300 & echo $!; ${process.platform === 'linux' ? 'setsid env -i /bin/sleep 300 & echo $!;' : ''}`;
const pidsIn = (text) => text.match(/\d+/g);

test('input, output and the exit code arrive', async () => {
  const lines = [];
  const end = await run('cat; echo oops >&2; exit 3', {
    input: '한글\nlast',
    onLine: (line, from) => lines.push(`${from} ${line}`),
  });
  expect(inWords(end, 'en')).toMatchObject({ ok: false, timedOut: false, how: 'exited with code 3', stderr: 'oops' });
  expect(lines.sort()).toEqual(['stderr oops', 'stdout last', 'stdout 한글']);
});

test('a program need not read its input', async () => {
  expect((await run('true', { input: 'x'.repeat(1_000_000) })).ok).toBe(true);
});

test('nothing that a program started outlives it', async () => {
  const { ok, output } = await run(LEAVES_CHILDREN);
  expect(ok).toBe(true);
  await expect.poll(() => pidsIn(output).filter(isAlive)).toEqual([]);
});

test('a program that ignores SIGTERM still ends at its time limit', async () => {
  expect(await run('trap "" TERM; sleep 300', { timeoutMs: 300 })).toMatchObject({ ok: false, timedOut: true });
});

test('an abort ends the program and throws', async () => {
  const stop = new AbortController();
  let pid = '';
  const onLine = (line) => {
    pid = line;
    stop.abort();
  };
  await expect(run('echo $$; sleep 300', { signal: stop.signal, onLine })).rejects.toThrow('aborted');
  expect(isAlive(pid)).toBe(false);
});

test('only the end of a flood is kept, and no line grows without bound', async () => {
  let longest = 0;
  const onLine = (line) => {
    longest = Math.max(longest, line.length);
  };
  const { output } = await run('head -c 30000000 /dev/zero | tr "\\0" x; echo END', { onLine });
  expect(output).toMatch(/^x{1,32000}END$/);
  expect(longest).toBeLessThan(8_500_000);
});

test('nothing outlives a Zeus that is killed', async () => {
  const script = `const { runProcess, shell } = await import(process.argv[1]);
    await runProcess(shell(process.argv[2]), { cwd: '/', timeoutMs: 300000, onLine: (line) => line === 'up' ? process.kill(process.pid, 'SIGKILL') : console.log(line) });`;
  const module = join(PACKAGE_ROOT, 'dist/lib/system/processes/process.js');
  const { stdout, signal } = await execa(
    'node',
    ['--input-type=module', '-e', script, module, `${LEAVES_CHILDREN} echo $$; echo up; sleep 300`],
    { reject: false },
  );
  expect(signal).toBe('SIGKILL');
  await expect.poll(() => pidsIn(stdout).filter(isAlive)).toEqual([]);
});

// Turborepo starts each task in a session of its own. A tag that can't be set leaves the watcher as it is on macOS.
test('without a tag, a server that has left the group is found, and does not outlive the program', async () => {
  const server = `require('net').createServer().listen(0, '127.0.0.1', function () { console.log(String(process.pid)); })`;
  const parent = `require('child_process').spawn('node', ['-e', process.argv[1]], { detached: true, stdio: 'inherit' }); setInterval(() => {}, 1000)`;
  const supervisor = join(PACKAGE_ROOT, 'lib/system/processes/supervise.sh');
  const child = spawn('/bin/sh', [supervisor, 'none', 'node', '-e', parent, server], {
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const [pid] = pidsIn(String(await once(child.stdout, 'data'))).map(Number);

  expect(await groupsUnder(child.pid)).toEqual([child.pid, pid]);
  child.stdio[3].end();
  await expect.poll(() => [child.pid, pid].filter(isAlive)).toEqual([]);
});
