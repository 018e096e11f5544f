// The commands and their options. Each command's code is imported when it is called, so that help and `parse` start
// quickly.

import { Command } from 'commander';
import type { Message } from '../lib/core/messages/message.ts';
import { VERSION } from '../lib/system/machine/installation.ts';
import { agentOptions } from './kinds/agent-options.ts';
import { CLI_KINDS } from './kinds/index.ts';
import { scheduleOptions } from './kinds/schedule-options.ts';
import { spoken } from './language.ts';
import { cliSays } from './messages/index.ts';
import {
  addInput,
  addOne,
  addOrigin,
  addRole,
  addTo,
  amount,
  numberOrNames,
  origin,
  SERVER_SLOTS,
  wholeNumber,
  withView,
} from './option-values.ts';

const DEFAULT_PORT = 4747;

/** The action that is exported under `name`. It gets the command's arguments, and then its options. */
const loading =
  <Name extends string>(load: () => Promise<Record<NoInfer<Name>, (...given: never[]) => unknown>>, name: Name) =>
  async (...given: unknown[]) =>
    void (await (await load())[name](...(given.slice(0, -1) as never[])));

const TITLES: Record<string, Message> = {
  'Usage:': cliSays.help.usage,
  'Options:': cliSays.help.options,
  'Commands:': cliSays.help.commands,
};

export const program = new Command('zeus')
  .description(spoken(cliSays.help.zeus))
  .version(VERSION, '-V, --version', spoken(cliSays.help.version))
  .helpOption('-h, --help', spoken(cliSays.help.help))
  .helpCommand('help [command]', spoken(cliSays.help.help))
  .configureHelp({ styleTitle: (title) => spoken(TITLES[title] ?? title) })
  .exitOverride();
const command = (usage: string, summary: string) =>
  program.command(usage).description(summary).option('--json', spoken(cliSays.help.json));

const withWork = (working: Command, slots: number, drain: number) =>
  working
    .option('--name <name>', spoken(cliSays.help.name))
    .option('--slots <number>', spoken(cliSays.help.slots), wholeNumber, slots)
    .option('--agents <names>', spoken(cliSays.help.agents), addTo)
    .option('--drain <seconds>', spoken(cliSays.help.drain), wholeNumber, drain);

withWork(command('serve', spoken(cliSays.help.serve)), SERVER_SLOTS, 0)
  .option('--port <number>', spoken(cliSays.help.port), wholeNumber, DEFAULT_PORT)
  .option('--host <address>', spoken(cliSays.help.host), '127.0.0.1')
  .option('--origin <url>', spoken(cliSays.help.origin), addOrigin)
  .option('--url <url>', spoken(cliSays.help.url), origin)
  .action(loading(() => import('./commands/serve.ts'), 'serve'));

const runCommand = (usage: string, summary: string, oversight: string) =>
  agentOptions(command(usage, summary))
    .option('--role <role=agent[:model]>', spoken(cliSays.help.role), addRole)
    .option('--fallback-agent <name>', spoken(cliSays.help.fallbackAgent))
    .option('--no-review', spoken(cliSays.help.noReview))
    .option('--budget-tokens <amount>', spoken(cliSays.help.budgetTokens), amount)
    .option('--budget-minutes <amount>', spoken(cliSays.help.budgetMinutes), amount)
    .option('--concurrency <number>', spoken(cliSays.help.concurrency), wholeNumber)
    .option('--contest <number|a,b>', spoken(cliSays.help.contest), numberOrNames)
    .option('--contest-on-failure', spoken(cliSays.help.contestOnFailure))
    .option('--layers', spoken(cliSays.help.layers))
    .option('--oversight <mode>', spoken(cliSays.help.oversight({ oversight })))
    .option('--apply', spoken(cliSays.help.applyAtEnd))
    .option('--pr', spoken(cliSays.help.pr))
    .option('--draft-pr', spoken(cliSays.help.draftPr))
    .option('--fresh', spoken(cliSays.help.fresh));

for (const kind of CLI_KINDS)
  kind.addCommands({
    ...{ command, runCommand },
    start: async (...given) => (await import('./start.ts')).startAndFollow(...given),
    actOn: async (...given) => (await import('./commands/control.ts')).actOn(...given),
  });

withView(command('compare <baseline> <target>', spoken(cliSays.help.compare)))
  .option('--diff <file>', spoken(cliSays.help.diff))
  .option('--timeout <seconds>', spoken(cliSays.help.timeout), amount)
  .option('--refresh', spoken(cliSays.help.refresh))
  .action(loading(() => import('./commands/compare.ts'), 'compare'));

command('check', spoken(cliSays.help.check))
  .option('--dir <folder or URL>', spoken(cliSays.help.checkDir), '.')
  .option('--save', spoken(cliSays.help.saveChecks))
  .action(loading(() => import('./commands/check.ts'), 'check'));

command('allow [kind] [name]', spoken(cliSays.help.allow))
  .option('--dir <folder or URL>', spoken(cliSays.help.checkDir), '.')
  .option('--remove', spoken(cliSays.help.removeAllowed))
  .action(loading(() => import('./commands/allow.ts'), 'allow'));

command('mcp', spoken(cliSays.help.mcp)).action(loading(() => import('./commands/mcp.ts'), 'mcp'));

command('parse <description>', spoken(cliSays.help.parse)).action(
  loading(() => import('./commands/parse.ts'), 'parse'),
);

command('status [run]', spoken(cliSays.help.status)).action(loading(() => import('./commands/inspect.ts'), 'status'));

command('logs [run]', spoken(cliSays.help.logs))
  .option('-f, --follow', spoken(cliSays.help.follow))
  .action(loading(() => import('./commands/inspect.ts'), 'logs'));

command('download <run> <file>', spoken(cliSays.help.download)).action(
  loading(() => import('./commands/download.ts'), 'download'),
);

command('answer <decision> <option>', spoken(cliSays.help.answer))
  .option('--note <text>', spoken(cliSays.help.note))
  .action(loading(() => import('./commands/control.ts'), 'answerDecision'));

for (const [action, summary] of [
  ['pause', spoken(cliSays.help.pause)],
  ['resume', spoken(cliSays.help.resume)],
  ['cancel', spoken(cliSays.help.cancel)],
] as const) {
  command(`${action} [run]`, summary).action(async (run, options) =>
    (await import('./commands/control.ts')).control(action, run, options),
  );
}

command('save-sign-in <run>', spoken(cliSays.help.saveSignIn)).action(
  loading(() => import('./commands/sign-in.ts'), 'saveSignIn'),
);
command('takeover [run] [task]', spoken(cliSays.help.takeover)).action(
  loading(() => import('./commands/takeover.ts'), 'takeover'),
);

command('apply [run]', spoken(cliSays.help.apply))
  .option('--mend', spoken(cliSays.help.mend))
  .option('--agent <name>', spoken(cliSays.help.agent))
  .action(loading(() => import('./commands/apply.ts'), 'apply'));

for (const [action, summary] of [
  ['retry', spoken(cliSays.help.retry)],
  ['skip', spoken(cliSays.help.skip)],
] as const) {
  command(`${action} <run> <task>`, summary).action(async (run, task, options) =>
    (await import('./commands/control.ts')).controlTask(action, run, task, options),
  );
}

const pulls = () => import('./commands/pulls.ts');

command('push <run>', spoken(cliSays.help.push)).action(loading(pulls, 'push'));

command('follow-up <run> <request>', spoken(cliSays.help.followUp))
  .option('--agent <name>', spoken(cliSays.help.agent))
  .option('--question', spoken(cliSays.help.question))
  .action(loading(pulls, 'followUp'));

command('choose <run> <task> <entry>', spoken(cliSays.help.choose)).action(loading(pulls, 'choose'));

command('pulls [action] [run]', spoken(cliSays.help.pulls)).action(loading(pulls, 'pulls'));

command('watch', spoken(cliSays.help.watch))
  .option('--dir <folder or URL>', spoken(cliSays.help.checkDir), '.')
  .option('--label <name>', spoken(cliSays.help.label))
  .option('--off', spoken(cliSays.help.off))
  .option('--verify', spoken(cliSays.help.verifyPulls))
  .option('--no-verify', spoken(cliSays.help.verifyNoPulls))
  .option('--max-runs <number>', spoken(cliSays.help.maxRuns), wholeNumber)
  .option('--agent <name>', spoken(cliSays.help.agent))
  .option('--model <name>', spoken(cliSays.help.model))
  .option('--budget-usd <amount>', spoken(cliSays.help.budgetUsd), amount)
  .option('--language <en|ko>', spoken(cliSays.help.language))
  .option('--draft-pr', spoken(cliSays.help.draftPr))
  .option('--merge <method>', spoken(cliSays.help.merge))
  .option('--rounds <number>', spoken(cliSays.help.rounds), wholeNumber)
  .option('--bots <logins>', spoken(cliSays.help.bots))
  .option('--bot-rounds <number>', spoken(cliSays.help.botRounds), wholeNumber)
  .action(loading(() => import('./commands/watch.ts'), 'watch'));

scheduleOptions(command('schedules [action] [id]', spoken(cliSays.help.schedules)))
  .option('--request <text>', spoken(cliSays.help.newRequest))
  .option('--input <name=value>', spoken(cliSays.help.newInput), addInput)
  .option('--agent <name>', spoken(cliSays.help.agent))
  .action(loading(() => import('./commands/schedules.ts'), 'schedules'));

command('chat', spoken(cliSays.help.chat))
  .option('--user <service:id>', spoken(cliSays.help.chatUser), addTo)
  .option('--dir <folder>', spoken(cliSays.help.chatDir), addOne)
  .option('--channel <service:id>', spoken(cliSays.help.chatChannel))
  .option('--remove <user, folder or channel>', spoken(cliSays.help.chatRemove), addOne)
  .option('--agent <name>', spoken(cliSays.help.agent))
  .option('--oversight <mode>', spoken(cliSays.help.oversight({ oversight: 'auto' })))
  .option('--language <en|ko>', spoken(cliSays.help.language))
  .option('--pr', spoken(cliSays.help.pr))
  .option('--no-pr', spoken(cliSays.help.chatNoPr))
  .action(loading(() => import('./commands/chat.ts'), 'chat'));

command('lessons [action] [words...]', spoken(cliSays.help.lessons))
  .option('--dir <folder or URL>', spoken(cliSays.help.checkDir), '.')
  .action(loading(() => import('./commands/lessons.ts'), 'lessons'));

command('record', spoken(cliSays.help.record))
  .option('--dir <folder or URL>', spoken(cliSays.help.checkDir), '.')
  .action(loading(() => import('./commands/record.ts'), 'record'));

command('move <run> <folder>', spoken(cliSays.help.move)).action(
  loading(() => import('./commands/control.ts'), 'move'),
);

command('delete <run>', spoken(cliSays.help.delete))
  .option('-y, --yes', spoken(cliSays.help.confirmDelete))
  .action(loading(() => import('./commands/delete.ts'), 'deleteRun'));

command('budget', spoken(cliSays.help.budget))
  .option('--usd <amount>', spoken(cliSays.help.usd), amount)
  .option('--tokens <amount>', spoken(cliSays.help.tokens), amount)
  .option('--minutes <amount>', spoken(cliSays.help.minutes), amount)
  .option('--daily-usd <amount>', spoken(cliSays.help.dailyUsd), amount)
  .option('--daily-tokens <amount>', spoken(cliSays.help.dailyTokens), amount)
  .option('--time-zone <name>', spoken(cliSays.help.timeZone))
  .action(loading(() => import('./commands/budget.ts'), 'budget'));

command('inbox', spoken(cliSays.help.inbox)).action(loading(() => import('./commands/inspect.ts'), 'inbox'));

withWork(command('worker', spoken(cliSays.help.worker)), 4, 20).action(
  loading(() => import('./commands/worker.ts'), 'worker'),
);

command('fleet', spoken(cliSays.help.fleet)).action(loading(() => import('./commands/fleet.ts'), 'fleet'));

command('token [action] [name]', spoken(cliSays.help.token)).action(
  loading(() => import('./commands/token.ts'), 'token'),
);

command('cache', spoken(cliSays.help.cache))
  .option('--clear', spoken(cliSays.help.clearCache))
  .action(loading(() => import('./commands/cache.ts'), 'cache'));

command('backup <file>', spoken(cliSays.help.backup)).action(loading(() => import('./commands/backup.ts'), 'backup'));

command('restore <file>', spoken(cliSays.help.restore)).action(
  loading(() => import('./commands/restore.ts'), 'restoreCommand'),
);

command('service [action]', spoken(cliSays.help.service))
  .option('--port <number>', spoken(cliSays.help.port), wholeNumber)
  .option('--env <names>', spoken(cliSays.help.serviceEnv), addTo)
  .action(loading(() => import('./commands/service.ts'), 'service'));

program
  .command('completion <shell>')
  .description(spoken(cliSays.help.completion))
  .action(async (shell) => (await import('./commands/completion.ts')).completion(program, shell));

command('doctor', spoken(cliSays.help.doctor))
  .option('--dir <folder>', spoken(cliSays.help.doctorDir))
  .option('--try <agent>', spoken(cliSays.help.try))
  .option('--model <name>', spoken(cliSays.help.modelToTry))
  .action(async (options) =>
    options.try === undefined
      ? (await import('./commands/doctor.ts')).doctor(options)
      : (await import('./commands/try-agent.ts')).tryOut(options),
  );
