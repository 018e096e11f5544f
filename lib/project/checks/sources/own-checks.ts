// The checks of a repository that says what they are. The first source that names any decides. If none of its checks
// runs tests, those come from the next source that has some, and at last from the stack.

import { join, posix } from 'node:path';
import type { ProjectConfig } from '../../../core/rules/state/project.ts';
import type { SetupStep } from '../environment/setup-steps.ts';
import { detectStack, type Stack } from '../stacks/detect.ts';
import { STACKS } from '../stacks/index.ts';
import { type Command, scriptOf, within } from '../stacks/stack.ts';
import { ciJob } from './ci-job.ts';
import { circleSteps } from './circleci.ts';
import { preCommitSteps, targetSteps } from './conventions.ts';
import { gitlabSteps } from './gitlab-ci.ts';
import { notedSteps } from './notes.ts';
import { readSteps, type Said } from './read-steps.ts';
import { readmeSetup } from './readme-setup.ts';
import { programOf } from './recognise.ts';
import { withoutRepeats } from './repeats.ts';
import type { CiJob, Step } from './source.ts';
import { toxSteps } from './tox.ts';
import { workflowSteps } from './workflows.ts';

const MAX_CHECKS = 20;
const PYTHON_TOOL = /^(pytest|py\.test|mypy|pyright|ruff|flake8|pylint|black|isort|coverage)(?=\s|$)/;

const hasTests = ({ checks, tested }: Said) => tested.length > 0 || checks.some(({ runsTests }) => runsTests);

/** Notes list several ways to run the same tests. */
function firstTestOnly(said: Said): Said {
  const wayOf = ({ folder, command }: Command) => `${folder} ${programOf(command).split(' ')[0]}`;
  const isRepeat = (check: Command) =>
    check !== said.checks.find((one) => one.runsTests && wayOf(one) === wayOf(check));
  return { ...said, checks: said.checks.filter((check) => !check.runsTests || !isRepeat(check)) };
}

/** Their folders are from the project's. */
async function ciSteps(top: string, subfolder: string): Promise<Step[]> {
  const steps = await Promise.all([gitlabSteps, workflowSteps, circleSteps].map((read) => read(top)));
  return steps
    .flat()
    .map((step) => ({ ...step, folder: posix.relative(`/${subfolder}`, posix.join('/', step.folder)) }));
}

/** Those whose checks are run, with tests first. Where none of those has tests, one whose tests Zeus runs its own way. */
function jobsBehind(checks: Command[], { testing, jobs }: Said) {
  const jobsOf = (some: Command[]) => some.flatMap(({ job }) => job ?? []);
  const tested = jobsOf(checks.filter(({ runsTests }) => runsTests));
  const standIn = testing[0] ?? jobs.find(({ services }) => services.length > 0);
  const withTests = tested.length > 0 || !standIn ? tested : [standIn];
  const others = jobsOf(checks).map((job): CiJob => ({ ...job, services: [], unfollowed: [] }));
  return { jobs: [...withTests, ...others], hasTestJob: withTests.length > 0 };
}

async function whatIsSaid(top: string, subfolder: string) {
  const dir = join(top, subfolder);
  const ci = await readSteps(dir, top, await ciSteps(top, subfolder));
  const sources = [
    async () => ci,
    async () => firstTestOnly(await readSteps(dir, top, await notedSteps(dir))),
    async () => readSteps(dir, top, await targetSteps(dir, 'make')),
    async () => readSteps(dir, top, await targetSteps(dir, 'just')),
    async () => readSteps(dir, top, await toxSteps(dir, '')),
    async () => readSteps(dir, top, await preCommitSteps(dir)),
  ];
  const [used, skipped]: [Said[], Said['skipped']] = [[], []];
  for (const read of sources) {
    const said = await read();
    skipped.push(...said.skipped);
    if (used.length === 0 && said.checks.length > 0) used.push(said);
    else if (hasTests(said)) used.push({ ...said, checks: said.checks.filter(({ runsTests }) => runsTests) });
    if (hasTests(said)) break;
  }
  return { used, skipped, ci };
}

/** The tools that a command takes for installed. A launcher such as `uv run` brings its own. */
const pythonToolsOf = ({ command, folder }: Command) => {
  const bare = command.replace(/^(\w+=\S* +)*(python[\d.]* -m )?/, '');
  return folder
    ? []
    : [bare, bare.replace(/^coverage run .*-m /, '')].flatMap(
        (one) => PYTHON_TOOL.exec(one)?.[0].replace('.', '') ?? [],
      );
};

/** So that it also works in an agent's shell, where no environment is active. */
function inEnvironment(command: string, hasOne: boolean): string {
  const [, env = '', rest = ''] = /^((?:\w+=\S* +)*)(.*)/.exec(command) ?? [];
  if (/^python[\d.]* /.test(rest)) return env + rest.replace(/^\S+/, hasOne ? '.venv/bin/python' : 'python3');
  return hasOne && PYTHON_TOOL.test(rest) ? `${env}.venv/bin/${rest}` : command;
}

/** With the jobs of CI that say what those checks need. */
export async function withOwnChecks(
  top: string,
  subfolder: string,
  config: ProjectConfig,
): Promise<Stack & ReturnType<typeof jobsBehind>> {
  const dir = join(top, subfolder);
  const { used, skipped, ci } = await whatIsSaid(top, subfolder);
  const said = await withoutRepeats(
    dir,
    used.flatMap(({ checks }) => checks),
  );
  const all = (kind: keyof Said['wants']) => used.flatMap(({ wants }) => wants[kind]);
  const more = {
    folders: said.flatMap(({ folder }) => folder || []),
    wants: { packages: all('packages'), extras: all('extras'), groups: all('groups') },
  };
  let stack = await detectStack(dir, config, top, more);
  const pythonIn = (folder = '') =>
    stack.parts.find((part) => part.stack === 'python' && part.folder === folder && part.install);
  const lacking = [...new Set(said.flatMap(pythonToolsOf))].filter((tool) => pythonIn()?.provides?.(tool) === false);
  more.wants.packages.push(...lacking);
  if (lacking.length > 0) stack = await detectStack(dir, config, top, more);

  const own = said.map((check): Command => {
    const command = within(check.folder ?? '', inEnvironment(check.command, pythonIn(check.folder) !== undefined));
    const same = stack.checks.find((other) => scriptOf(other.command) === scriptOf(command));
    return { definition: same?.definition, ...check, command, name: same?.name ?? command };
  });
  const unique = own.filter(({ name }, index) => own.findIndex((other) => other.name === name) === index);
  const isCovered = (name: string) =>
    unique.some(
      ({ command, definition, runsTests }) => runsTests && STACKS[name]?.runner?.test(`${command} ${definition}`),
    );
  const isLeftToStack = (name: string) =>
    !unique.some(({ runsTests }) => runsTests) ||
    (used.some(({ tested }) => tested.includes(name)) && !isCovered(name));
  const fromStack = stack.checks.filter(
    ({ runsTests, stack: name = '' }) => unique.length === 0 || (runsTests && isLeftToStack(name)),
  );
  const isKept = (check: Command, index: number) => index < MAX_CHECKS || check.runsTests;
  const checks = [...unique.filter(isKept), ...fromStack];
  const { jobs, hasTestJob } = jobsBehind(checks, ci);
  if (!hasTestJob) jobs.push({ ...ciJob('README', [], {}, []), setup: await readmeSetup(dir) });
  const runnable = (step: SetupStep) => ({
    ...step,
    command: step.command.replace(
      /^(cd \S+ && )?(.*)/,
      (_all, cd = '', rest) => cd + inEnvironment(rest, pythonIn(cd.split(' ')[1]) !== undefined),
    ),
  });
  return {
    ...stack,
    skipped,
    checks,
    hasTestJob,
    jobs: jobs.map((job) => ({ ...job, setup: job.setup.map(runnable) })),
  };
}
