import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { convertPathToPattern } from 'tinyglobby';
import { groupBy } from '../../../core/rules/group-by.ts';
import { MODULES } from '../stacks/index.ts';
import { filesIn } from '../stacks/source-files.ts';
import type { Complaint } from './reading.ts';

const MAX_PROBLEMS = 15;
const LINES_AROUND = 3;
const TAIL_LENGTH = 6000;
/** Beside what was understood, in case another tool failed too. */
const SHORT_TAIL_LENGTH = 800;

/** The numbered lines around a place. Output can name any path, so only the project's own files are read. */
async function codeAround(root: string, file: string, line: number): Promise<string> {
  const path = await realpath(resolve(root, file)).catch(() => '');
  if (!path.startsWith(`${root}/`)) return '';
  const lines = (await readFile(path, 'utf8').catch(() => '')).split(/\r?\n/);
  const first = Math.max(1, line - LINES_AROUND);
  return lines
    .slice(first - 1, line + LINES_AROUND)
    .map((text, index) => `${first + index === line ? '>' : ' '} ${first + index} | ${text.slice(0, 200)}`)
    .join('\n');
}

/** Whichever tools wrote the output: a project's script can call any. Several repeat themselves in a summary. */
export function complaintsIn(output: string): Complaint[] {
  const all = MODULES.flatMap(({ readers }) => readers.flatMap((read) => read(`${output}\n\n`)));
  const byPlace = groupBy(all, ({ test, file, line, message }) => [file, test ?? `${line} ${message}`].join());
  return [...byPlace.values()].flatMap((same) => same.slice(0, 1));
}

/** JUnit and `go test` name only the end of a file's path. */
export async function pathOf(root: string, file: string): Promise<string> {
  const isPartial = !/^[./]/.test(file) && !existsSync(resolve(root, file));
  const [only, ...others] = isPartial ? await filesIn(root, `**/${convertPathToPattern(file)}`) : [];
  return only && others.length === 0 ? only : relative(root, resolve(root, file));
}

export function messageOf({ test, message, expected, actual }: Complaint): string {
  const values = expected === null && actual === null ? [] : [`expected: ${expected}`, `actual: ${actual}`];
  return test === null ? message : [`test "${test}" failed: ${message}`, ...values].join('\n');
}

/**
 * What an agent is told of a failed check: each place and failed test with its code, else the end of the output.
 * `isOfTests` is false when they did not get as far as running, as when `mvn test` can't compile them, and absent
 * when the output does not say.
 */
export async function diagnose(root: string, output: string, problems = complaintsIn(output)) {
  if (problems.length === 0) return { output: output.slice(-TAIL_LENGTH), gist: output.slice(-SHORT_TAIL_LENGTH) };

  const shown = problems.slice(0, MAX_PROBLEMS);
  const described = await Promise.all(
    shown.map(async (problem) => {
      const { file, line } = problem;
      if (!file || !line) return messageOf(problem);
      const path = await pathOf(root, file);
      return `${path}:${line}: ${messageOf(problem)}\n${await codeAround(root, path, line)}`.trim();
    }),
  );
  const more = problems.length > shown.length ? [`… and ${problems.length - shown.length} more.`] : [];
  return {
    output: [...described, ...more, `The output ends:\n${output.slice(-SHORT_TAIL_LENGTH)}`].join('\n\n'),
    gist: [...shown.map(messageOf), ...more].join('\n'),
    isOfTests: problems.every(({ test }) => test !== null),
  };
}
