// The parts of the manual that are made from the code.

import { Duration } from 'luxon';
import { z } from 'zod';
import { bullets, code, table } from '../../lib/core/messages/markdown.ts';
import { limitsSchema } from '../../lib/core/rules/limits.ts';
import { configSchema } from '../../lib/project/checks/config-schema.ts';

const optionLine = ({ flags, description, defaultValue }) =>
  `${code(flags)}: ${description}${[undefined, '.'].includes(defaultValue) ? '' : ` (default: ${defaultValue})`}`;

/** Options that several commands have are listed once, under a name. */
export function commands(program) {
  const linesOf = (name) => program.commands.find((one) => one.name() === name).options.map(optionLine);
  const sharedBy = (...names) => names.map(linesOf).reduce((all, own) => all.filter((line) => own.includes(line)));
  const json = sharedBy('status', 'inbox');
  const forAgents = sharedBy('run', 'ask', 'verify').filter((line) => !json.includes(line));
  const forRuns = sharedBy('run', 'change', 'design', 'milestone', 'workflow').filter((line) => !json.includes(line));
  const groups = {
    'a run': forRuns,
    'an agent': forAgents,
    'a worker': sharedBy('serve', 'worker').slice(json.length),
  };

  function entry(command) {
    const lines = linesOf(command.name());
    const [group, shared = []] =
      Object.entries(groups).find(([, all]) => all.every((line) => lines.includes(line))) ?? [];
    const own = lines.filter((line) => ![...json, ...shared].includes(line));
    const usage = code(`zeus ${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim());
    const more = group ? [`the [options of ${group}](#options-of-${group.replace(' ', '-')})`] : [];
    return [`- **${usage}**: ${command.description()}`, ...[...own, ...more].map((line) => `  - ${line}`)].join('\n');
  }
  const sorted = program.commands.toSorted((one, other) => one.name().localeCompare(other.name(), 'en'));
  return [
    `## All commands\n\n${sorted.map(entry).join('\n')}`,
    `## Options of an agent\n\n${bullets(forAgents)}`,
    `## Options of a run\n\nA run takes those of an agent too.\n\n${bullets(forRuns.filter((line) => !forAgents.includes(line)))}`,
    `## Options of a worker\n\n${bullets(groups['a worker'])}`,
  ].join('\n\n');
}

const shown = (name, value) =>
  name.endsWith('Ms')
    ? Duration.fromMillis(value, { locale: 'en' }).rescale().toHuman({ unitDisplay: 'short' })
    : String(value ?? '');

export function limits() {
  const defaults = limitsSchema.parse({});
  const described = Object.entries(limitsSchema.shape).filter(([name]) => name !== 'backoff');
  return table(
    ['name', 'default', 'what it limits'],
    described.map(([name, { description }]) => [code(name), shown(name, defaults[name]), description]),
  );
}

export function backoff() {
  const strategies = Object.entries(limitsSchema.parse({}).backoff);
  const names = Object.keys(strategies[0][1]);
  return table(
    ['reason', ...names.map(code)],
    strategies.map(([reason, values]) => [code(reason), ...names.map((name) => shown(name, values[name]))]),
  );
}

export const config = () =>
  table(
    ['key', 'meaning'],
    Object.entries(configSchema.shape).flatMap(([key, { description }]) =>
      description ? [[code(key), description]] : [],
    ),
  );

export const routes = ({ paths }) =>
  bullets(
    Object.entries(paths)
      .toSorted(([one], [other]) => one.localeCompare(other, 'en'))
      .flatMap(([path, methods]) =>
        Object.entries(methods).map(
          ([method, { summary }]) => `${code(`${method.toUpperCase()} ${path}`)}: ${summary}`,
        ),
      ),
  );

/** For editors. Each list of the config may also be its one item, and the file may have comments and trailing commas. */
export function configForEditors() {
  const schema = z.toJSONSchema(configSchema, {
    target: 'draft-7',
    io: 'input',
    // A pattern with `\p` means something else to a validator that reads it without the flag for Unicode.
    override: ({ jsonSchema }) => jsonSchema.pattern?.includes('\\p') && delete jsonSchema.pattern,
  });
  const properties = Object.entries(schema.properties).map(([key, { description, ...own }]) => [
    key,
    { description, ...(own.items ? { anyOf: [own.items, own] } : own) },
  ]);
  return { ...schema, allowComments: true, allowTrailingCommas: true, properties: Object.fromEntries(properties) };
}
