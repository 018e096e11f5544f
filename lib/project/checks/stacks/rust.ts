// Cargo's packages and workspaces.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { say } from '../../../core/messages/index.ts';
import { quoted } from '../../../system/processes/quoted.ts';
import { FOR_TESTS, IS_TEST } from '../../syntax/languages/rust.ts';
import { blocks, matching, NO_VALUES, type Reader } from '../diagnostics/reading.ts';
import { listed } from '../results/cases.ts';
import { readCargoManifest } from './cargo-manifest.ts';
import { filesEndingIn, filesIn, nearTheTop, sourcesOf } from './source-files.ts';
import type { SelectedFile } from './stack.ts';
import { atLeast, digestOf, type Part, rangesIn, type StackModule, textIn } from './stack.ts';

const TEST_ATTRIBUTE = new RegExp(`^\\s*${FOR_TESTS.source}`);
const SERVES = /^(axum|actix-web|rocket|warp|poem)\b/;

const isPostgresDriver = ({ name, features }: { name: string; features: unknown[] }) =>
  /^(tokio-)?postgres\b/.test(name) || (/^(sqlx|diesel)\b/.test(name) && features.includes('postgres'));

async function hasTests(dir: string): Promise<boolean> {
  for await (const { path, text } of sourcesOf(dir, await filesEndingIn(dir, '.rs')))
    if (/(^|\/)tests\//.test(path) || IS_TEST.test(text) || /^\s*\/\/[/!] ```/m.test(text)) return true;
  return false;
}

async function detect(dir: string): Promise<Part | null> {
  if (!existsSync(join(dir, 'Cargo.toml'))) return null;
  const { isWorkspace, dependencies: own } = readCargoManifest(await textIn(dir, 'Cargo.toml'));
  const manifests = isWorkspace ? await filesIn(dir, ...nearTheTop('Cargo.toml')) : ['Cargo.toml'];
  const texts = await Promise.all([...manifests, 'Cargo.lock'].map((path) => textIn(dir, path)));
  const dependencies = texts.slice(0, -1).flatMap((text) => readCargoManifest(text).dependencies);
  const all = isWorkspace ? ' --workspace' : '';
  const isTested = await hasTests(dir);
  return {
    install:
      dependencies.length > 0
        ? { command: 'cargo fetch', fingerprint: digestOf(...texts), modules: [], state: async () => '', refresh: null }
        : null,
    compiles: { folder: 'target', local: '{*,*/*}/incremental' },
    build: `cargo build${all}`,
    // `cargo test` compiles every target first.
    checks: [{ name: 'test', command: `cargo test${all}`, runsTests: true, provesLittle: !isTested }],
    start: own.some(({ name }) => SERVES.test(name)) && existsSync(join(dir, 'src/main.rs')) ? 'cargo run' : null,
    role: 'backend',
    needsPostgres: dependencies.some(isPostgresDriver),
    members: manifests.map(dirname),
  };
}

/** From a test's attribute to the end of its item, which rustfmt puts at the attribute's indent. */
function mark(lines: string[]): boolean[] {
  let indent: string | null = null;
  return lines.map((line) => {
    if (indent === null && !TEST_ATTRIBUTE.test(line)) return false;
    indent ??= /^\s*/.exec(line)?.[0] ?? '';
    if (line.startsWith(indent) && /^(?!\s|\/\/).*[};]\s*$/.test(line.slice(indent.length))) indent = null;
    return true;
  });
}

const rustc = matching(/^error(?:\[(?<rule>\w+)\])?: (?<message>.*)\n *--> (?<file>.{1,500}?):(?<line>\d+):\d+/gm);
const rustfmt = matching(/^Diff in (?<file>.{1,500}?)(?::| at line )(?<line>\d+):\n(?: .*\n)*(?<message>[-+].*)/gm);

/** The habit is `assert_eq!(actual, expected)`. */
const panics: Reader = (output) =>
  blocks(output, /^---- (.*) stdout ----$/gm).map(({ name, body }) => {
    const [, early, file = null, line, late] =
      /panicked at (?:'([\s\S]*?)', )?(\S+?):(\d+):\d+(?::\n(.*))?/.exec(body) ?? [];
    const [, actual, expected] = /^ *left: `?(.*?)`?,?\n *right: `?(.*?)(?:`.*)?$/m.exec(body) ?? [];
    const message = (late ?? early ?? body.trim()).split('\n')[0] ?? '';
    const values = expected && actual ? { expected, actual } : NO_VALUES;
    return { test: name, message, file, line: line ? Number(line) : null, ...values };
  });

/** Stable Rust has no other report. The line of a test in a comment is no part of its name. */
const libtest = listed(/^test (?<id>.+?)(?: \(line \d+\).*?)? \.\.\. (?<word>ok|FAILED|ignored)\b/gm, /ok/, /ignored/);

/** A test in a comment is named after its file. */
function only(command: string, files: SelectedFile[]): string {
  const filters = new Set(files.flatMap(({ path, names }) => names.map((name) => quoted(name || path))));
  const programs = files.map(({ path }) => /^tests\/([\w-]+)\.rs$/.exec(path)?.[1]);
  const targets = programs.every(Boolean) ? programs.map((name) => ` --test ${name}`).join('') : ' --tests';
  const needsAll = files.some(({ names }) => names.includes(''));
  return command.replace(
    /\bcargo test\b([^&|;>]*?)( -- [^&|;>]*?)?(?=\s*([&|;]|\d?>|$))/g,
    (_all, own, forTests = ' --') => {
      const hasTargets = /--(doc|lib|bins?|tests?|all-targets)\b/.test(own);
      return `cargo test${own}${needsAll || hasTargets ? '' : targets}${forTests} ${[...filters].join(' ')}`;
    },
  );
}

export const rust: StackModule = {
  holdsTests: /\.rs$/,
  only,
  toolchains: [{ programs: ['cargo'], hint: say.install.rust, namedBy: ['Rust'], usedBy: /^cargo / }],
  detect,
  identify: ['rustc', '--version'],
  ranges: (dir) => rangesIn(dir, [['Cargo.toml', (text) => readCargoManifest(text).rustVersion, atLeast]]),
  cannotStart: /^error: .*(requires rustc|rustc \S+ is not supported|toolchain '.*' is not installed)/m,
  runner: /\bcargo\b.* (test|nextest)\b/,
  tests: /(^|\/)tests?\.rs$|_tests?\.rs$/,
  settings: /(^|\/)(\.cargo\/config(\.toml)?|\.?(clippy|rustfmt)\.toml)$/,
  manifests: /(^|\/)Cargo\.(toml|lock)$/,
  inline: { files: /\.rs$/, mark },
  reporting: (command) =>
    command.includes('--no-fail-fast') ? command : command.replace(/\bcargo test\b/g, '$& --no-fail-fast'),
  cases: [libtest],
  readers: [rustc, rustfmt, panics],
};
