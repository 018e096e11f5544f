// From the steps that one source names to its checks.

import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import which from 'which';
import { childEnv } from '../../../system/processes/child-env.ts';
import { actsOutside } from '../scripts/outside.ts';
import { isOneProgram, stepsOf, wordsOf } from '../scripts/shell.ts';
import { STACKS } from '../stacks/index.ts';
import type { Command, Wants } from '../stacks/stack.ts';
import { programOf, recognise } from './recognise.ts';
import type { Skipped, Step } from './source.ts';
import { toxSteps } from './tox.ts';

export interface Said {
  /** As they are typed in their folder. */
  checks: Command[];
  skipped: Skipped[];
  wants: Wants;
  /** The stacks whose tests it runs in a way that Zeus can't repeat. */
  tested: string[];
}

const HAS_STRUCTURE = /^\s*(if|for|while|until|case|function)\b|<</m;
/** Programs that no stack installs or asks for. */
const BY_THE_USER = /^(just|pre-commit|golangci-lint|staticcheck|shellcheck|bats|prove|deno|dotnet|mix|swift|uvx)\b/;
const PIP_INSTALL = /^(?:uv )?pip3? install /;

function wantsOfPip(dir: string, words: string[]): Partial<Wants> {
  const after = (...flags: string[]) => words.filter((_, index) => flags.includes(words[index - 1] ?? ''));
  const files = after('-r', '--requirement').filter((file) => existsSync(join(dir, file)));
  const isPackage = (word: string, index: number) =>
    /^[a-z][\w.[\],-]*([<>=~!].*)?$/i.test(word) &&
    !/^(pip|uv|tox|nox|poetry|wheel|setuptools|build|twine|pre-commit|codecov|coveralls)\b|\.(txt|whl|toml)$/.test(
      word,
    ) &&
    !/^--(group|python|index-url)$/.test(words[index - 1] ?? '');
  return {
    packages: [...files.flatMap((file) => ['-r', file]), ...words.filter(isPackage)],
    extras: words.flatMap((word) => /^\.\[(.*)\]$/.exec(word)?.[1]?.split(/, */) ?? []),
    groups: after('--group'),
  };
}

/** A step's commands, each with the folder and the variables that the lines before it have set. */
function* commandsOf({ run, folder: start }: Step) {
  let [folder, env] = [start, ''];
  for (const line of run.replace(/\\\n\s*/g, ' ').split('\n')) {
    const bare = line.replace(/(^|\s)#.*/, '').trim();
    for (const command of stepsOf(bare) ?? [bare]) {
      const [first = '', second = ''] = wordsOf(command);
      if (first === 'cd') folder = posix.relative('/x/x', posix.join('/x/x', folder, second));
      else if (first === 'export') env += command.includes('$') ? '' : `${command.slice('export '.length)} `;
      else yield { folder, env, command: command.replace(/ (?:--python|-p) \$CI/, '').replace(/ {2,}/g, ' ') };
    }
  }
}

export async function readSteps(dir: string, top: string, steps: Step[]): Promise<Said> {
  const said: Said = { checks: [], skipped: [], wants: { packages: [], extras: [], groups: [] }, tested: [] };
  const want = ({ packages = [], extras = [], groups = [] }: Partial<Wants>) => {
    const { wants } = said;
    if (!wants.packages.join(' ').includes(packages.join(' '))) wants.packages.push(...packages);
    Object.assign(wants, {
      extras: [...new Set([...wants.extras, ...extras])],
      groups: [...new Set([...wants.groups, ...groups])],
    });
  };
  const skip = (command: string, source: string, why: Skipped['why']) => {
    if (!said.skipped.some((one) => one.command === command)) said.skipped.push({ command, source, why });
  };
  const testedBy = (command: string) =>
    Object.entries(STACKS).flatMap(([name, { runner }]) => (runner?.test(command) ? name : []));

  async function take(step: Step): Promise<void> {
    const { source } = step;
    for (const { folder, env, command } of commandsOf(step)) {
      const [there, program] = [join(dir, folder), programOf(command)];
      if (folder.startsWith('..') || /^(sudo|apt|brew|echo|pip3? (?!install))/.test(program)) continue;
      if (PIP_INSTALL.test(program)) {
        if (!folder) want(wantsOfPip(there, wordsOf(program.replace(PIP_INSTALL, ''))));
      } else if (/^tox(\s|$)/.test(program)) {
        const envs = /(?:-e ?|--env[= ])([\w.,-]+)(?:\s|$)/.exec(program)?.[1]?.split(',');
        for (const inner of await toxSteps(there, folder, envs)) await take(inner);
      } else {
        const isPlain = !step.needsCi && !HAS_STRUCTURE.test(step.run) && existsSync(there) && isOneProgram(command);
        const known = isPlain ? await recognise(there, top, env + command) : actsOutside(command) ? 'outside' : null;
        const tool = BY_THE_USER.exec(command.startsWith('uvx ') ? command : program)?.[0];
        if (known === 'outside') skip(command, source, 'outside');
        else if (!known) {
          // CMake's steps belong together, so the stack's one command stands for them.
          const tested =
            !isPlain || /^(cmake|ctest|mvn|gotestsum|nox|cargo nextest)\b/.test(program) ? testedBy(command) : [];
          if (tested.length > 0 && !isPlain && !tested.includes('c')) skip(command, source, 'needs_ci');
          said.tested.push(...tested);
        } else if (tool && !(await which(tool, { path: childEnv().PATH, nothrow: true })))
          skip(command, source, 'missing_tool');
        else {
          said.checks.push({ ...known, name: known.command, folder, source });
          if (!folder) want(step.wants ?? {});
        }
      }
    }
  }
  for (const step of steps) await take(step);
  return said;
}
