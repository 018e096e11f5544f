import { dirname } from 'node:path';
import { LRUCache } from 'lru-cache';
import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { Fault } from '../../core/messages/problem.ts';
import { childEnv, forgeTokens } from '../processes/child-env.ts';
import { launch } from '../processes/launcher.ts';
import { COMMIT_ID, commitOnOwnRef, looseTipOf } from './folders.ts';

const TIMEOUT_MS = 5 * 60_000;
const MAX_OUTPUT = 64 * 1024 * 1024;

export const OWN_EMAIL = 'zeus@localhost';

/** Zeus's own git calls run no hooks, ask nothing, and leave nothing running in the background. */
export const OWN_GIT_CONFIG = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  // What the database records has to be on disk before it. Git leaves new objects and refs unflushed by default.
  'core.fsync=loose-object,reference',
  'core.fsyncMethod=batch',
  'core.quotePath=false',
  'commit.gpgSign=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'rerere.enabled=false',
  'log.showSignature=false',
  'submodule.recurse=false',
  'diff.ignoreSubmodules=dirty',
  'index.sparse=false',
  'fetch.recurseSubmodules=false',
  'push.recurseSubmodules=no',
  'user.name=Zeus',
  `user.email=${OWN_EMAIL}`,
].flatMap((setting) => ['-c', setting]);

/** For a command that writes the index of the user's own checkout. Those of worktrees can be made again. */
export const FLUSHING_INDEX = ['-c', 'core.fsync=loose-object,reference,index'];

interface GitOptions {
  input?: string;
  env?: Record<string, string>;
  /** For reading the user's settings, which Zeus's own would hide. */
  asUser?: boolean;
}

/** For paths that may hold `*` or `[`. */
export const LITERAL = { env: { GIT_LITERAL_PATHSPECS: '1' } };

/** Runs git, and leaves a failure for the caller to judge. */
export async function tryGit(cwd: string, args: string[], { input = '', env, asUser }: GitOptions = {}) {
  const { stdout, stderr, failure } = await launch({
    program: 'git',
    args: asUser ? args : [...OWN_GIT_CONFIG, ...args],
    input,
    options: {
      cwd,
      // The ceiling keeps git from finding an enclosing repository when this one is gone.
      env: childEnv({
        ...forgeTokens(),
        LC_ALL: 'C',
        GIT_TERMINAL_PROMPT: '0',
        GIT_CEILING_DIRECTORIES: dirname(cwd),
        ...env,
      }),
      timeout: TIMEOUT_MS,
      maxBuffer: MAX_OUTPUT,
    },
  });
  return { ok: failure === null, stdout: stdout.replace(/\r?\n$/, ''), error: stderr || stdout || failure || '' };
}

/** Git's own words as a quotation, without its labels and its advice for someone at its prompt. */
export function gitSays(error: string): Message {
  const lines = error.split('\n').filter((line) => line.trim() && !/^(hint:|Aborting|Please )/.test(line));
  const words = lines.map((line) => line.replace(/^(fatal|error): /, '').trim()).join(' ');
  return say.git.says({ words });
}

export const gitFailure = (command: string, error: string) =>
  new Fault(say.git.failed({ command, cause: gitSays(error) }));

export const precedes = async (cwd: string, earlier: string, later: string) =>
  (await tryGit(cwd, ['merge-base', '--is-ancestor', earlier, later])).ok;

export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  const { ok, stdout, error } = await tryGit(cwd, args, options);
  if (!ok) throw gitFailure(args.find((word, at) => word !== '-c' && args[at - 1] !== '-c') ?? '', error);
  return stdout;
}

const known = new LRUCache<string, string>({
  maxSize: 4_000_000,
  sizeCalculation: (output, question) => output.length + question.length,
});

/** For a command that only reads `commit`. A commit never changes, so where its id is given git is asked once. */
export async function gitAbout(commit: string, cwd: string, args: string[], options?: GitOptions): Promise<string> {
  const question = [cwd, ...args].join('\0');
  const output = known.get(question) ?? (await git(cwd, args, options));
  if (COMMIT_ID.test(commit)) known.set(question, output);
  return output;
}

const pathsOf = (output: string) => output.split('\0').filter(Boolean);

/** For commands that list paths with `-z`. */
export const gitPaths = (cwd: string, args: string[], options?: GitOptions) => git(cwd, args, options).then(pathsOf);

export async function findCommit(cwd: string, revision: string): Promise<string | null> {
  const own = await commitOnOwnRef(cwd, revision);
  if (own !== undefined) return own;
  const { ok, stdout } = await tryGit(cwd, ['rev-parse', '--verify', '--quiet', `${revision}^{commit}`]);
  return ok ? stdout : null;
}

export const tipOf = async (cwd: string, branch: string) =>
  (await looseTipOf(cwd, branch)) ?? git(cwd, ['rev-parse', '--verify', `refs/heads/${branch}`]);

export const commitTree = (cwd: string, tree: string, parents: string[], message: string, options?: GitOptions) =>
  git(cwd, ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], { ...options, input: message });

export const changedPaths = (cwd: string, from: string, to: string) =>
  gitPaths(cwd, ['diff', '--name-only', '--no-renames', '-z', from, to]);

export const pathsIn = (cwd: string, commit: string, ...folders: string[]) =>
  gitAbout(commit, cwd, ['ls-tree', '-r', '--name-only', '-z', commit, '--', ...folders]).then(pathsOf);

export const readFileAt = (cwd: string, commit: string, path: string, options?: GitOptions) =>
  gitAbout(commit, cwd, ['cat-file', 'blob', `${commit}:${path}`], options).catch(() => null);

/** Each file in a folder of a commit, with what reads it. Git is asked once for a file that several commits share. */
export async function filesIn(cwd: string, commit: string, folder: string) {
  const entries = pathsOf(await gitAbout(commit, cwd, ['ls-tree', '-r', '-z', commit, '--', folder]));
  return entries.map((entry) => {
    const [, id = '', path = ''] = /^\d+ \w+ (\w+)\t(.*)/s.exec(entry) ?? [];
    return { path, read: () => gitAbout(id, cwd, ['cat-file', 'blob', id]).catch(() => null) };
  });
}

export const treeOfCommit = (cwd: string, commit: string) => gitAbout(commit, cwd, ['rev-parse', `${commit}^{tree}`]);

export const GIT_HINT = say.install.git;

export const gitVersion = async () => /\d+\.\d+\S*/.exec((await tryGit('/', ['--version'])).stdout)?.[0] ?? null;

const MAX_DIFF_LENGTH = 30_000;

/** What a commit changes, cut to a length that suits a prompt. Lockfiles are only named. */
export async function diffOf(cwd: string, commit: string): Promise<string> {
  const show = (...args: string[]) =>
    gitAbout(commit, cwd, ['diff', '--no-ext-diff', '--no-color', `${commit}^`, commit, ...args]);
  const diff = await show('--', ':/', ':!*-lock.json', ':!*-lock.yaml', ':!*.lock').catch(() => null);
  if (diff && diff.length <= MAX_DIFF_LENGTH) return diff;
  return `${(await show('--stat=120,80,60')).trimEnd()}\n\n${diff?.slice(0, MAX_DIFF_LENGTH) ?? ''}`.trim();
}
