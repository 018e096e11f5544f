// Holds the manual to the code. `npm run docs` writes the parts that are made from the code anew.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { slug } from 'github-slugger';
import MarkdownIt from 'markdown-it';
import { globSync } from 'tinyglobby';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { TEMPLATES } from '../../lib/core/messages/catalogue.ts';
import { readJson } from '../../lib/core/messages/json.ts';
import { editorSchema } from '../../lib/kinds/workflow/definition/schema.ts';
import { configSchema } from '../../lib/project/checks/config-schema.ts';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { commandsIn } from '../support/manual.ts';
import { read } from '../support/sandbox.ts';
import { ownZeus } from '../support/zeus.ts';
import * as reference from './reference.ts';

vi.stubEnv('ZEUS_LANGUAGE', 'en');
const { program } = await import('../../cli/program.ts');

const filesLike = (...patterns) => globSync(patterns, { cwd: PACKAGE_ROOT, ignore: ['**/*.test.ts'] });
const PAGES = filesLike('*.md', 'docs/*.md');
const textOf = (page) => read(PACKAGE_ROOT, page);
const tokensOf = (page) => new MarkdownIt().parse(textOf(page), {});

const PARTS = {
  commands: () => reference.commands(program),
  limits: reference.limits,
  backoff: reference.backoff,
  config: reference.config,
  routes: async () => reference.routes((await (await (await ownZeus()).serve()).api('GET', '/openapi.json')).body),
};

test.for(Object.keys(PARTS))('the reference of %s is what the code says', async (name) => {
  const part = new RegExp(`(?<=<!-- generated: ${name} -->\n).*?(?=<!-- end -->)`, 's');
  const page = PAGES.find((one) => part.test(textOf(one)));
  const made = await PARTS[name]();
  expect(made).not.toContain('undefined');
  await expect(textOf(page).replace(part, () => `\n${made}\n\n`)).toMatchFileSnapshot(join(PACKAGE_ROOT, page));
});

test.for([
  ['config', reference.configForEditors],
  ['workflow', editorSchema],
])('the JSON Schema of a %s is what the code says', async ([name, schemaOf]) => {
  const path = join(PACKAGE_ROOT, `docs/${name}.schema.json`);
  await expect(`${JSON.stringify(schemaOf(), null, 2)}\n`).toMatchFileSnapshot(path);
});

test("Zeus and an editor take the manual's configs and a check that is no list, and both refuse a mistyped key", () => {
  const examples = ['docs/settings.md', 'docs/signed-in.md'].map((page) =>
    readJson(tokensOf(page).find(({ info }) => info.startsWith('json')).content, { allowsComments: true }),
  );
  for (const schema of [configSchema, z.fromJSONSchema(reference.configForEditors())]) {
    const taken = [...examples, { check: 'npm test' }, { checks: 'npm test' }].map(
      (one) => schema.safeParse(one).success,
    );
    expect(taken).toEqual([true, true, true, false]);
  }
});

const linksOf = (page) =>
  tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((link) => !URL.canParse(link))
    .map((link) => link.split('#'))
    .map(([path, anchor]) => ({ page, to: path ? join(dirname(page), path) : page, anchor }));

const anchorsOf = (page) =>
  tokensOf(page).flatMap(({ type }, index, all) => (type === 'heading_open' ? slug(all[index + 1].content) : []));

test('every link leads to a file and a heading, the README leads to every page, and every picture is shown', () => {
  const links = PAGES.flatMap(linksOf);
  const leads = ({ to, anchor }) => existsSync(join(PACKAGE_ROOT, to)) && (!anchor || anchorsOf(to).includes(anchor));
  expect(links.filter((link) => !leads(link))).toEqual([]);
  expect(['README.md', ...linksOf('README.md').map(({ to }) => to)]).toEqual(expect.arrayContaining(PAGES));
  expect(links.map(({ to }) => to)).toEqual(expect.arrayContaining(filesLike('docs/images/*')));
});

test('every command and flag that a page shows exists', () => {
  const inText = (page) => [...textOf(page).matchAll(/`(zeus [a-z][^`]*)`/g)].map(([, line]) => line);
  const lines = PAGES.flatMap((page) => [...commandsIn(page), ...inText(page)]).filter((line) => /^zeus /.test(line));
  const unknown = lines.filter((line) => {
    const command = program.commands.find((one) => one.name() === line.split(' ')[1]);
    const flags = line.replace(/ #.*/, '').match(/(?<= )--[\w-]+/g) ?? [];
    return !command || flags.some((flag) => !command.options.some(({ long }) => long === flag));
  });
  expect([unknown, lines.length > 100]).toEqual([[], true]);
});

test('every message among the remedies is one that Zeus says', () => {
  const quoted = textOf('docs/remedies.md').match(/(?<=“).*?(?=”)/g);
  const said = [...TEMPLATES.values()].map(({ en }) => en).join('\n');
  expect(quoted.filter((words) => !said.includes(words))).toEqual([]);
});

test('every variable of its own that Zeus reads is documented', () => {
  const sources = filesLike('{app,cli,lib,workers}/**/*.ts').map(textOf).join('\n');
  const reads = sources.match(/startingEnv\.ZEUS_\w+|\{[^{}]*\} = startingEnv/g).join(' ');
  const manual = textOf('docs/settings.md') + textOf('docs/own-agent.md') + textOf('CONTRIBUTING.md');
  expect(reads.match(/ZEUS_\w+/g).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
