// Asks a Zeus what it offers to programs, and has it carry out runs to see the rest.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execa } from 'execa';
import { commitAll } from '../support/repositories.ts';
import { read, writeFiles } from '../support/sandbox.ts';
import { fieldsOf, given, taken } from './facts.ts';
import { finish, folderWithAgent, holdHalfway, KINDS, requestFor } from './runs.ts';

async function commands(zeus) {
  const help = async (...args) => (await zeus.cli([...args, '--help'])).stdout;
  const names = [...(await help()).split('Commands:')[1].matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name);
  const facts = [];
  for (const name of names.filter((one) => one !== 'help')) {
    const text = await help(name);
    const [usage] = text.replace('[options]', '').split('\n');
    const flags = [...text.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( <)?/gm)];
    facts.push(
      ...[...usage.matchAll(/[<[]/g)].flatMap(([bracket], index) =>
        taken({}, `zeus ${name}.argument${index + 1}`, bracket === '<'),
      ),
      ...flags.flatMap(([, short, long, value]) =>
        [short, long].filter(Boolean).map((flag) => `zeus ${name} ${flag}${value ? ' VALUE' : ''}`),
      ),
    );
  }
  return facts;
}

async function routes(zeus) {
  const { paths } = (await zeus.api('GET', '/openapi.json')).body;
  const schemaOf = (response) => Object.values(response.content)[0].schema;
  const one = paths['/api/runs/{id}'].get.responses;
  const named = { run: schemaOf(one[200]), problem: schemaOf(one.default) };
  const contents = (holder, path, factsOf) =>
    Object.entries(holder?.content ?? {}).flatMap(([type, { schema = {} }]) => [
      `${path} as ${type}`,
      ...factsOf(schema, path),
    ]);
  const operation = ({ parameters = [], requestBody, responses }, route) => [
    `${route} exists`,
    ...parameters.flatMap(({ name, schema, required }) => taken(schema, `${route}.${name}`, required === true)),
    ...contents(requestBody, `${route}.body`, (schema, path) => taken(schema, path, requestBody.required === true)),
    ...Object.entries(responses).flatMap(([status, response]) => [
      `${route} ${status}`,
      ...contents(response, `${route} ${status}`, (schema, path) => given(schema, path, named)),
    ]),
  ];
  return [
    ...Object.entries(named).flatMap(([name, schema]) => given(schema, name, named)),
    ...Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, one]) => operation(one, `${method.toUpperCase()} ${path}`)),
    ),
  ];
}

async function mcpTools({ program, env }) {
  const client = new Client({ name: 'surface', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [program, 'mcp'], env }));
  const { tools } = await client.listTools().finally(() => client.close());
  return tools.flatMap(({ name, inputSchema }) => taken(inputSchema, `tool ${name}`));
}

async function library({ program }) {
  const source = `const all = await import('zeus-orchestrator/continuation');
    console.log(JSON.stringify(all));
    console.log(JSON.stringify(Object.keys(all).filter((name) => typeof all[name] === 'function')));`;
  const { stdout } = await execa('node', ['--input-type=module', '-e', source], { cwd: join(program, '../..') });
  const [constants, functions] = stdout.split('\n').map((line) => JSON.parse(line));
  return [...fieldsOf(constants, 'continuation'), ...functions.map((name) => `continuation.${name} is function`)];
}

async function eventsOf(zeus, { id }) {
  const events = await zeus.events(id);
  const toldIn = ({ role, event }) =>
    /^told (.*)/m
      .exec(event?.text)?.[1]
      .split(' ')
      .map((name) => [role, name]) ?? [];
  return [
    ...events.flatMap((event) => fieldsOf(event, `event ${event.type}`)),
    ...events.flatMap(toldIn).map(([role, name]) => `the ${role} gets ${name}`),
  ];
}

/** Runs of each kind, with their events, files, exit codes and the JSON that commands print. */
async function runs(zeus) {
  const folder = folderWithAgent();
  const [build, milestone, design, change, workflow] = KINDS.map((kind) => requestFor(kind, kind, folder));
  const env = { ZEUS_AGENT: 'command', ZEUS_AGENT_COMMAND: build.agentCommand };
  const facts = [];
  async function command(label, ...args) {
    const { exitCode, stdout } = await zeus.cli([...args, '--json'], { env });
    const printed = JSON.parse(stdout);
    // A run has a schema, which `routes` reads.
    facts.push(`${label} exits with ${exitCode}`, ...(printed.tasks && printed.id ? [] : fieldsOf(printed, label)));
    return printed;
  }
  const meddle = {
    async milestone(id) {
      await holdHalfway(zeus, await zeus.run(id), folder);
      rmSync(join(folder, 'hold'));
      await zeus.api('POST', `/runs/${id}/tasks/1-2/note`, { text: 'Be brief.' });
    },
    async design(id) {
      await zeus.answer(await zeus.run(id), '2');
      await zeus.api('POST', `/runs/${id}/iterations/0/restore`);
    },
  };
  async function carryOut(kind, ...args) {
    const { id } = await command(`a waiting ${kind} run`, ...args, '--oversight', 'ask', '--apply');
    await command('inbox', 'inbox');
    await meddle[kind]?.(id);
    const run = await finish(zeus, id);
    facts.push(`a ${kind} run ends in ${run.result}`, ...(await eventsOf(zeus, run)));
    const documents = join(run.dir, 'docs/zeus');
    for (const file of existsSync(documents) ? readdirSync(documents) : [])
      facts.push(`a ${kind} run leaves docs/zeus/${file}`);
  }

  await command('milestone --dry-run', 'milestone', '--dir', milestone.dir, '--dry-run');
  await command('compare', 'compare', design.baseline, join(design.dir, 'index.html'));
  await carryOut('build', 'run', build.description, '--dir', build.dir);
  facts.push(...fieldsOf(JSON.parse(read(build.dir, 'docs/zeus/zeus-state.json')), 'zeus-state'));
  await carryOut('milestone', 'milestone', '--dir', milestone.dir);
  await carryOut('design', 'design', '--dir', design.dir, '--baseline', design.baseline);

  await carryOut('change', 'change', change.description, '--dir', change.dir, '--plan');
  await carryOut('workflow', 'workflow', workflow.workflow, '--dir', workflow.dir);

  const unattended = ['milestone', '--dir', milestone.dir, '--yes', '--oversight', 'auto', '--no-review'];
  for (const [label, plan] of Object.entries({
    'a run that does all': '- [ ] Write all.txt\n',
    'a run that does a part': '- [ ] Write part.txt\n- [ ] Write never.txt\n',
    'a run that does nothing': '- [ ] Write never.txt\n',
  })) {
    commitAll(writeFiles(milestone.dir, { 'milestone.md': plan }));
    facts.push(...(await eventsOf(zeus, await command(label, ...unattended))));
  }
  await command('a command on an unknown run', 'status', 'none');
  await command('parse', 'parse', 'a shop with a cart, in React');
  await command('token create', 'token', 'create', 'night');
  await command('token list', 'token', 'list');
  await command('backup', 'backup', join(folder, 'zeus.backup'));
  return facts;
}

/** Everything that a program may rely on, a line each. It needs a Zeus that is serving. */
export async function surfaceOf(zeus) {
  const parts = await Promise.all([commands, routes, mcpTools, library, runs].map((part) => part(zeus)));
  return [...new Set(parts.flat())].sort();
}
