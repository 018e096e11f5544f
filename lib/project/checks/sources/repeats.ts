// CI often runs the same tests in two jobs, of which one measures coverage or writes a report. One run shows as much.

import { join } from 'node:path';
import { wordsOf } from '../scripts/shell.ts';
import { type Command, textIn } from '../stacks/stack.ts';
import { programOf } from './recognise.ts';

/** By runner, the options that change only what it reports. Any other, such as `--cov-fail-under`, makes a difference. */
const REPORTING: [runner: RegExp, options: RegExp][] = [
  [
    /^pytest\b/,
    / (-[vq]+|--verbose|--quiet|-r[a-zA-Z]+|--cov-branch|--cov(=\S+)?|--(cov-report|junit-?xml|color|durations|tb)[= ]\S+)(?= |$)/g,
  ],
  [/^go test\b/, / (-v|-cover|-cover(profile|mode|pkg)[= ]\S+)(?= |$)/g],
];

const COVERAGE_SETTINGS = ['pyproject.toml', '.coveragerc', 'setup.cfg', 'tox.ini', 'pytest.ini'];

function runOf({ command, folder, job }: Command): string {
  const [, options] = REPORTING.find(([runner]) => runner.test(programOf(command))) ?? [];
  const words = wordsOf(options ? command.replace(options, '') : command);
  return JSON.stringify([folder, words, job?.variables, job?.services.map(({ source, ...service }) => service)]);
}

/** Of checks that differ only in their reports, keeps the one with the fewest options. A demand for coverage keeps all. */
export async function withoutRepeats(dir: string, checks: Command[]): Promise<Command[]> {
  const plainestFirst = checks.toSorted((one, other) => one.command.length - other.command.length);
  const kept = await Promise.all(
    checks.map(async (check) => {
      if (!check.runsTests || plainestFirst.find((one) => runOf(one) === runOf(check)) === check) return check;
      const settings = await Promise.all(COVERAGE_SETTINGS.map((name) => textIn(join(dir, check.folder ?? ''), name)));
      return settings.some((text) => /fail[-_]under/.test(text)) ? check : [];
    }),
  );
  return kept.flat();
}
