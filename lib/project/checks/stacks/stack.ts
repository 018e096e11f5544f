// What a stack's module says about itself and about a project, and the little that all of them share.

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Message } from '../../../core/messages/message.ts';
import type { Build } from '../../../system/git/cache/shared-builds.ts';
import { plainFile } from '../../../system/machine/plain-file.ts';
import { quoted } from '../../../system/processes/quoted.ts';
import type { Reader } from '../diagnostics/reading.ts';
import type { CaseReader } from '../results/cases.ts';
import type { CiJob } from '../sources/source.ts';

export interface Command {
  name: string;
  command: string;
  /** The folder that it changes to, from the project's. Paths in its output start there. */
  folder?: string;
  /** The project's script or settings behind it, which an agent could rewrite. */
  definition?: string;
  /** The command as a shell would run it in its folder, where that is known. */
  script?: string;
  /** The file that it comes from, or `stack` for one that Zeus works out. */
  source?: string;
  stack?: string;
  /** Passing it shows that the code compiles at most. */
  provesLittle?: boolean;
  /** The command is there to run tests. That counts where its output does not show what failed. */
  runsTests?: boolean;
  /** It has been cut down to some of a workspace's packages. */
  isPartial?: boolean;
  /** The job of CI that runs it. */
  job?: CiJob;
  /** They outrank those of its environment. */
  variables?: Record<string, string>;
  /** Of one that runs tests: the commands that prepare for it. */
  setup?: string[];
}

export interface Install {
  command: string;
  /** Changes whenever the installed dependencies would. Null when it must run after every checkout. */
  fingerprint: string | null;
  /** No lockfile holds its versions, so the same install may bring other ones tomorrow. */
  isUnlocked?: boolean;
  /** The stack whose runtime runs what it installs. */
  runtime?: string;
  /** The folders that it makes. */
  modules: string[];
  /** Changes whenever somebody runs the package manager. */
  state(): Promise<string>;
  /**
   * The project's own install scripts. What they generate comes from the code, and is stale after a checkout.
   * `generates`: they say that they do, as `prisma generate`, which writes into `node_modules`.
   */
  refresh: { command: string; generates: boolean } | null;
  /** Given the steps of a configured command, the first ones that do the same with other options, as an install. */
  adopt?(steps: string[]): Promise<{ taken: number; install: Install } | null>;
}

/** For a command of which Zeus can't tell what it reads. */
export const eachTime = (command: string, modules: string[] = []): Install => ({
  command,
  modules,
  fingerprint: null,
  state: async () => '',
  refresh: null,
});

/** One stack in one folder of a project. A module gives its commands as they are typed in that folder. */
export interface Part {
  install: Install | null;
  build: string | null;
  checks: Command[];
  /** The folder into which its checks compile what the install has fetched. */
  compiles?: Omit<Build, 'fingerprint'>;
  /** Brings an empty database to the app's schema. */
  migrate?: string;
  start: string | null;
  /** A folder that Zeus serves itself, in place of running `start`. */
  site?: string;
  /** `whole`: the project's own script, which starts whatever it needs. */
  role: 'frontend' | 'backend' | 'whole';
  needsPostgres: boolean;
  /** The folders of its workspace or modules, whose install and checks it does. */
  members?: string[];
  /** Whether its install brings this package. */
  provides?(name: string): boolean;
  /** A command with the project's scripts that it calls written out. */
  define?(command: string): string;
}

export interface Toolchain {
  /** Any one of these programs will do. */
  programs: string[];
  /** Arguments with which the program succeeds only if the toolchain is whole. */
  probe?: string[];
  hint: Message;
  /** The technologies of a parse that need it. */
  namedBy: string[];
  /** Matches the start of a command that needs it. */
  usedBy?: RegExp;
}

/** What the repository's own checks need installed, beyond what its manifests list for development. */
export interface Wants {
  /** Arguments to pip. */
  packages: string[];
  extras: string[];
  groups: string[];
}

/** The versions of its runtime that a project says it works with. */
export interface VersionRange {
  /** In npm's notation. */
  range: string;
  source: string;
}

/** A file with tests. Its path starts at the folder of the check that runs it. */
export interface SelectedFile {
  path: string;
  /** Those of its tests that are wanted. An empty name stands for tests whose names are computed. */
  names: string[];
  /** The file with its other tests skipped. */
  text?: string;
}

/** A process in which a tool that starts slowly does the work of several commands. */
export interface DaemonUse {
  /** The command with its work handed to the daemon. */
  command: string;
  /** Leaves the daemon running, and builds nothing. */
  start: string;
  /** Matches the command lines of the tool's own processes. */
  processes: RegExp;
}

export interface StackModule {
  toolchains: Toolchain[];
  /** `top` is the top of the repository. */
  detect(dir: string, top: string, wants?: Wants): Promise<Part | null>;
  /** Has its runtime print its version, and whatever else tells one build of it from another. */
  identify?: string[];
  ranges?(dir: string): Promise<VersionRange[]>;
  /** Matches a command that fetches packages as it builds, and so needs the tokens of registries. */
  fetches?: RegExp;
  /** In the output of a tool that installs as it builds: it has not got as far as the project's code. */
  cannotStart?: RegExp;
  /** Matches a script that runs its tests. */
  runner?: RegExp;
  /** Its tools whose caches work at any path, each with the variable that names the cache and the files that it reads. */
  caches?: { of: RegExp; variable: string; reads: string[] }[];
  /** Paths of its tests, and of files that only configure its checks. */
  tests?: RegExp;
  settings?: RegExp;
  /** Paths of the files that say what is built and with what. */
  manifests?: RegExp;
  /** The files in which its runners look for tests. */
  holdsTests?: RegExp;
  /** Has a command run only these tests. Without this, the other files with tests are taken out of the runner's way. */
  only?(command: string, files: SelectedFile[]): string;
  /** Null for a command that can't use one. */
  daemonFor?(command: string): DaemonUse | null;
  /** Source files that can hold tests, and which of their lines do. */
  inline?: { files: RegExp; mark(lines: string[]): boolean[] };
  /** Has its runner tell of every test, in its output or in a report in `folder`. */
  reporting?(command: string, folder: string, definition: string): string;
  /** The files, by name, that `reporting` expects in that folder. */
  reportingFiles?: Record<string, string>;
  /** The reports that its runners leave in the project unasked. */
  reports?: { of: RegExp; at: string[] };
  cases?: CaseReader[];
  /** Turns what `reporting` asked for back into output for a reader. */
  plain?(output: string): string;
  readers: Reader[];
}

/** A range for each file in which the pattern or the function finds a version. */
export async function rangesIn(
  dir: string,
  places: [
    source: string,
    find: RegExp | ((text: string) => string | undefined),
    rangeOf?: (found: string) => string,
  ][],
): Promise<VersionRange[]> {
  const found = places.map(async ([source, find, rangeOf = String]) => {
    const text = await textIn(dir, source);
    const version = find instanceof RegExp ? find.exec(text)?.[1] : find(text);
    return version ? [{ range: rangeOf(version), source }] : [];
  });
  return (await Promise.all(found)).flat();
}

export const atLeast = (version: string) => `>=${version}`;

/** For a command that a user can also type with no `PORT` set. */
export const portOr = (usual: number) => `\${PORT:-${usual}}`;

export function within(folder: string, command: string): string {
  if (!folder) return command;
  return `cd ${/^\w[\w./-]*$|^[./]+$/.test(folder) ? folder : quoted(`./${folder}`)} && ${command}`;
}

export const installWithin = (folder: string, { command, refresh, ...install }: Install): Install => ({
  ...install,
  command: within(folder, command),
  refresh: refresh && { ...refresh, command: within(folder, refresh.command) },
});

/** One name for the ways to run a script. `bun test` is not one: it is bun's own runner. */
export const scriptOf = (command: string) =>
  command.replace(/^(npm|pnpm|yarn|bun(?! test))( run)? (?=[\w:-]+$)/, 'run ');

export const textIn = async (dir: string, name: string) =>
  new TextDecoder().decode(plainFile(join(dir, name)) ?? undefined).replace(/\r\n?/g, '\n');

export const digestOf = (...texts: string[]) => createHash('sha256').update(texts.join('\0')).digest('hex');

/** A runner, or a script, target or file that is named for tests. */
const TEST_ARGUMENT =
  /^(--test|vitest|jest|mocha|ctest|(\S*\/)?pytest|unittest|test(:\S+)?|(\S*[/._-])?test[._][\w.]+)$/;

/** A check that a user or a plan names. No stack vouches for it, so its arguments have to say what it is for. */
export const namedCheck = (name: string, command: string, definition: string): Command => ({
  name,
  command,
  definition,
  script: definition,
  runsTests: command.split(/\s+/).some((argument) => TEST_ARGUMENT.test(argument)),
});
