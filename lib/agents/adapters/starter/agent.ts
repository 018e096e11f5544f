import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import Mustache from 'mustache';
import { andJoined, say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { BRIEF, PLAN, SCENARIOS, SECTIONS, SPECS } from '../../../core/rules/paths.ts';
import { parseScenarios } from '../../../project/plans/scenarios.ts';
import { PACKAGE_ROOT } from '../../../system/machine/installation.ts';
import type { Agent, Turn } from '../agent.ts';
import { type Blueprint, blueprintOf } from './blueprint.ts';

const TEMPLATE = join(PACKAGE_ROOT, 'lib/agents/adapters/starter/template');
const BASE_TASK = '01-base';

type Files = Record<string, string>;

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** In code, values are written as JSON, so that a user's words stay a string. */
async function fill(name: string, view: object): Promise<string> {
  const write = name.endsWith('.md') ? String : (value: unknown) => JSON.stringify(value);
  return Mustache.render(await readFile(join(TEMPLATE, `${name}.mustache`), 'utf8'), view, {}, { escape: write });
}

async function planFiles(app: Blueprint): Promise<Files> {
  const files: Files = {
    [BRIEF]: await fill('brief.md', app),
    [PLAN]: await fill('plan.md', app),
    [SCENARIOS]: await fill('scenarios.md', app),
    [`${SECTIONS}/${BASE_TASK}.md`]: await fill('base-section.md', app),
  };
  for (const feature of app.features) {
    files[`${SECTIONS}/${feature.task}.md`] = await fill('section.md', {
      ...feature,
      title: JSON.stringify(feature.label),
    });
  }
  return files;
}

async function baseFiles(app: Blueprint): Promise<Files> {
  const { name, title, lang, words } = app;
  const scripts = { start: 'node server.js', test: 'node test/all.js' };
  const files: Files = {
    'package.json': json({ name, private: true, type: 'module', engines: { node: '>=20' }, scripts }),
    'app.json': json({ title, lang, words }),
    '.gitignore': 'data/\nnode_modules/\n',
    'README.md': await fill('readme.md', app),
  };
  const folder = join(TEMPLATE, 'app');
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path)] = await readFile(path, 'utf8');
  }
  return files;
}

async function taskFiles(app: Blueprint, { task, cwd }: Turn): Promise<Files> {
  const feature = app.features.find((candidate) => candidate.task === task?.key);
  if (!feature && task?.key !== BASE_TASK) return {};
  const section = `${SECTIONS}/${task?.key}.md`;
  const ticked = { [section]: (await readFile(join(cwd, section), 'utf8')).replaceAll('- [ ]', '- [x]') };
  if (!feature) return { ...(await baseFiles(app)), ...ticked };
  const { slug, order, label, fields } = feature;
  return {
    [`features/${slug}.json`]: json({ label, order, fields }),
    [`test/${slug}.feature.test.js`]: await fill('feature.test.js', feature),
    ...ticked,
  };
}

/** The user may have taken scenarios out of the plan. */
async function specFiles({ features, words }: Blueprint, { cwd }: Turn): Promise<Files> {
  const wanted = parseScenarios(await readFile(join(cwd, SCENARIOS), 'utf8')).map(({ id }) => id);
  const specs = features
    .filter(({ scenario }) => wanted.includes(scenario))
    .map(async (feature) => {
      const view = { ...feature, words, title: `${feature.scenario} ${feature.label}` };
      return [`${SPECS}/${feature.slug}.spec.ts`, await fill('feature.spec.ts', view)];
    });
  return Object.fromEntries(await Promise.all(specs));
}

function filesFor(turn: Turn): Promise<Files> | Files {
  const app = blueprintOf(turn.description, turn.parse);
  if (turn.role === 'planner') return planFiles(app);
  if (turn.role === 'implementer') return taskFiles(app, turn);
  return turn.role === 'tester' ? specFiles(app, turn) : {};
}

/** Writes a small record-keeping app from templates, so that a first run works with no model and no network. */
export const starterAgent: Agent = {
  label: 'Starter',
  // The starter runs no command.
  whyUnconfined: async () => null,
  usesModel: false,
  reportsCost: true,
  hint: say.agent.builtIn,

  detect: async () => ({ installed: true, version: null }),

  caveats(projectType, named) {
    const other: Message[] = Object.values(named).flatMap((name) => (name !== 'Node.js' && name) || []);
    if (projectType !== 'web' && projectType !== 'api') other.push(say.agent.projectType({ projectType }));
    if (other.length === 0) return [];
    const stack = andJoined(other);
    return [say.agent.starterCaveat({ stack })];
  },

  async run(turn) {
    const files = Object.entries(await filesFor(turn));
    const text = files.length > 0 ? `Writing ${files.length} files from templates.` : 'There is no template for this.';
    turn.emit({ type: 'text', text: `${text} No model is used.\n` });
    for (const [path, content] of files) {
      turn.emit({ type: 'tool', name: 'Write', input: path });
      await mkdir(dirname(join(turn.cwd, path)), { recursive: true });
      await writeFile(join(turn.cwd, path), content);
    }
    return { ok: true };
  },
};
