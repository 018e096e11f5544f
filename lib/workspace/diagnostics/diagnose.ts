import { readFile, realpath } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { failedTestsIn } from './failed-tests.ts';
import { placesIn } from './places.ts';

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

/** What an agent is told of a failed check: each place and failed test with its code, else the end of the output. */
export async function diagnose(root: string, output: string): Promise<{ output: string; gist: string }> {
  const tests = failedTestsIn(output).map(({ name, message, expected, actual, file, line }) => {
    const values = expected === null && actual === null ? [] : [`expected: ${expected}`, `actual: ${actual}`];
    return { file, line, message: [`test "${name}" failed: ${message}`, ...values].join('\n') };
  });
  const problems = [...placesIn(output), ...tests];
  if (problems.length === 0) return { output: output.slice(-TAIL_LENGTH), gist: output.slice(-SHORT_TAIL_LENGTH) };

  const shown = problems.slice(0, MAX_PROBLEMS);
  const described = await Promise.all(
    shown.map(async ({ file, line, message }) =>
      file && line
        ? `${relative(root, resolve(root, file))}:${line}: ${message}\n${await codeAround(root, file, line)}`.trim()
        : message,
    ),
  );
  const more = problems.length > shown.length ? [`… and ${problems.length - shown.length} more.`] : [];
  return {
    output: [...described, ...more, `The output ends:\n${output.slice(-SHORT_TAIL_LENGTH)}`].join('\n\n'),
    gist: shown.map(({ message }) => message).join('\n'),
  };
}
