// The steps that a repository's CI runs on every change: GitHub's, Gitea's and Forgejo's workflows, and GitLab's.

import { posix } from 'node:path';
import { glob } from 'tinyglobby';
import { parse } from 'yaml';
import { quoted } from '../../../system/processes/quoted.ts';
import { textIn } from '../stacks/stack.ts';
import { listOf, parsed, recordOf, type Step } from './source.ts';

const EXPRESSION = /\$\{\{\s*(.*?)\s*\}\}/g;
/** Variables that are about the service, or that name a server which is not here. */
const OF_THE_SERVICE =
  /COLOR|FLAGS$|URL|HOST|PORT|TOKEN|KEY|SECRET|PASS|USER|_FORMAT|VERSION|PATH|DIR|^(CI$|PG|DB_|PIP_|UV_|CARGO_|GO111|POSTGRES)/;
const OTHER_TOOLCHAIN = /nightly|beta|miri/;

const yamlIn = async (top: string, path: string) =>
  parsed(await textIn(top, path), (text) => parse(text, { merge: true }));

function runsOnChanges(on: unknown): boolean {
  const events =
    Array.isArray(on) || typeof on === 'string'
      ? Object.fromEntries(listOf(on).map((name) => [name, {}]))
      : recordOf(on);
  const push = recordOf(events.push);
  return (
    'pull_request' in events ||
    'merge_group' in events ||
    'workflow_call' in events ||
    ('push' in events && (!push.tags || 'branches' in push))
  );
}

/** Whether a condition holds for an ordinary change on Linux with a current toolchain. In doubt it does not. */
function isUsual(condition: unknown): boolean {
  if (condition === undefined) return true;
  return String(condition)
    .replace(/\$\{\{|\}\}/g, '')
    .split('||')
    .some((either) =>
      either.split('&&').every((term) => {
        const isAboutUsual = /ubuntu|linux|stable|pull_request['"]/i.test(term);
        if (/!=|^\s*!\s*[\w(]/.test(term)) return !isAboutUsual;
        return isAboutUsual || /always\(|success\(|needs\.|steps\.|draft|github\.repository/.test(term);
      }),
    );
}

/** A step for each value, where the matrix lists names of scripts or folders. Versions are left unresolved. */
function spreadOver(matrix: Record<string, unknown>, text: string): string[] {
  const [expression = '', name = ''] = /\$\{\{\s*matrix\.([\w-]+)\s*\}\}/.exec(text) ?? [];
  const values = listOf(matrix[name]);
  const areNames =
    values.length > 0 && values.every((value) => typeof value === 'string' && /^[a-z:_ ./-]+$/i.test(value));
  return areNames ? values.flatMap((value) => spreadOver(matrix, text.replaceAll(expression, String(value)))) : [text];
}

function stepsOfJob(source: string, workflow: Record<string, unknown>, job: Record<string, unknown>): Step[] {
  const steps = listOf(job.steps).map(recordOf);
  const toolchain = steps
    .filter(({ uses }) => /toolchain/.test(String(uses)))
    .map((step) => `${step.uses} ${recordOf(step.with).toolchain}`);
  const isElsewhere = /^windows/.test(String(job['runs-on'])) || toolchain.some((name) => OTHER_TOOLCHAIN.test(name));
  if (isElsewhere || job.environment || job['continue-on-error'] === true || !isUsual(job.if)) return [];
  const matrix = recordOf(recordOf(job.strategy).matrix);
  return steps.flatMap((step): Step[] => {
    if (typeof step.run !== 'string' || step['continue-on-error'] === true || !isUsual(step.if)) return [];
    const places = [step, recordOf(recordOf(job.defaults).run), recordOf(recordOf(workflow.defaults).run)];
    const folder = places.map((place) => place['working-directory']).find(Boolean) ?? '.';
    const env = Object.entries({ ...recordOf(workflow.env), ...recordOf(job.env), ...recordOf(step.env) })
      .filter(([name, value]) => /^\w+$/.test(name) && !OF_THE_SERVICE.test(name) && !String(value).includes('$'))
      .map(([name, value]) => `export ${name}=${quoted(String(value))}\n`);
    const needsCi = Object.values(recordOf(step.env)).some((value) =>
      /secrets\.(?!GITHUB_TOKEN)|--cfg/.test(String(value)),
    );
    return spreadOver(matrix, `${folder}\n${env.join('')}${step.run}`).map((text) => {
      const [there = '', ...lines] = text.replace(EXPRESSION, '$CI').split('\n');
      return { run: lines.join('\n'), folder: there, source, needsCi };
    });
  });
}

function gitlabSteps(source: string, pipeline: Record<string, unknown>): Step[] {
  return Object.entries(pipeline).flatMap(([name, value]) => {
    const job = {
      ...Object.assign({}, ...listOf(recordOf(value).extends).map((parent) => pipeline[String(parent)])),
      ...recordOf(value),
    };
    const isOccasional =
      job.environment || job.when === 'manual' || job.allow_failure === true || listOf(job.only).includes('tags');
    if (name.startsWith('.') || isOccasional || !job.script) return [];
    const before = job.before_script ?? recordOf(pipeline.default).before_script ?? pipeline.before_script;
    return [before, job.script].map((lines) => ({ run: listOf(lines).join('\n'), folder: '.', source }));
  });
}

/** Of a project in a subfolder, the steps that run there. */
export async function ciSteps(top: string, subfolder: string): Promise<Step[]> {
  const paths = await glob('.{github,gitea,forgejo}/workflows/*.{yml,yaml}', { cwd: top, dot: true });
  const steps = gitlabSteps('.gitlab-ci.yml', await yamlIn(top, '.gitlab-ci.yml'));
  for (const path of paths.sort()) {
    const workflow = await yamlIn(top, path);
    const jobs = runsOnChanges(workflow.on) ? Object.values(recordOf(workflow.jobs)) : [];
    steps.push(...jobs.flatMap((job) => stepsOfJob(path, workflow, recordOf(job))));
  }
  return steps.map((step) => ({ ...step, folder: posix.relative(`/${subfolder}`, posix.join('/', step.folder)) }));
}
