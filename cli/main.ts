// Each command is imported when it is called, so that help and `parse` start quickly.
import { Command, CommanderError } from 'commander';
import { messageOf, Problem } from '../lib/messages/problem.ts';
import { EXIT } from './exit-codes.ts';
import { CLI_KINDS } from './kinds/index.ts';
import {
  addLimit,
  addOrigin,
  addRole,
  addTo,
  amount,
  origin,
  SERVER_SLOTS,
  wholeNumber,
  withView,
} from './option-values.ts';
import { answer, tell } from './terminal.ts';

const DEFAULT_PORT = 4747;

let exitCode: number = EXIT.ok;
const exitWith = async (result: Promise<number>) => {
  exitCode = await result;
};

const program = new Command('zeus')
  .description('Takes a description to tested code by driving coding agents.')
  .exitOverride();
const command = (usage: string, summary: string) =>
  program.command(usage).description(summary).option('--json', 'print one JSON document on stdout');

const withWork = (working: Command, slots: number, drain: number) =>
  working
    .option('--name <name>', "this worker's name (default: the machine's)")
    .option('--slots <number>', 'agent turns, checks and test runs at once', wholeNumber, slots)
    .option('--agents <names>', 'offer only these agents, with commas between them', addTo)
    .option('--drain <seconds>', 'how long jobs may go on after SIGTERM', wholeNumber, drain);

withWork(command('serve', 'start the dashboard, API and workers'), SERVER_SLOTS, 0)
  .option('--port <number>', 'the port; 0 takes any free one', wholeNumber, DEFAULT_PORT)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--origin <url>', 'another origin under which browsers reach the server (repeatable)', addOrigin)
  .option('--url <url>', 'where other machines of the fleet reach this server (default: its host and port)', origin)
  .action(async (options) => exitWith((await import('./commands/serve.ts')).serve(options)));

const runCommand = (usage: string, summary: string, oversight: string) =>
  command(usage, summary)
    .option(
      '--agent <name>',
      'claude, codex, gemini, opencode, acp, command or starter (default: ZEUS_AGENT, else starter)',
    )
    .option('--model <name>', "that agent's model, instead of one for each task's tier")
    .option('--role <role=agent[:model]>', 'another agent or model for one role (repeatable)', addRole)
    .option('--fallback-agent <name>', 'takes over while an agent is at its limit')
    .option('--no-review', 'land work without a review of the plan or the code')
    .option('--budget-usd <amount>', 'stop and ask after this many dollars', amount)
    .option('--budget-tokens <amount>', 'stop and ask after this many tokens', amount)
    .option('--budget-minutes <amount>', 'stop and ask after this much working time', amount)
    .option('--concurrency <number>', 'tasks at once (default: 4)', wholeNumber)
    .option('--layers', 'finish each layer of tasks before the next begins')
    .option('--oversight <mode>', `auto or ask (default: ${oversight})`)
    .option('--limit <name=number>', 'change a limit, such as healerLoops=2 (repeatable)', addLimit)
    .option('--remote <url>', 'a git repository through which the code moves between machines')
    .option('--language <en|ko>', 'of the report (default: en)')
    .option('--apply', 'apply the branch at the end, as is always done in a folder that Zeus made')
    .option('--fresh', "start anew although the folder's state file is unfinished");

for (const kind of CLI_KINDS)
  kind.addCommands({
    ...{ command, runCommand, exitWith },
    start: async (...given) => (await import('./start.ts')).startAndFollow(...given),
    actOn: async (...given) => (await import('./commands/control.ts')).actOn(...given),
  });

withView(
  command(
    'compare <baseline> <target>',
    'compare two of: an image, an HTML file, a URL; the baseline may be a Figma link',
  ),
)
  .option('--diff <file>', 'write the diff image, as a PNG')
  .option('--timeout <seconds>', 'how long a page may take to load (default: 15, at most 90)', amount)
  .option('--refresh', 'ask Figma again, instead of using the frame that was kept')
  .action(async (baseline, target, options) =>
    exitWith((await import('./commands/compare.ts')).compare(baseline, target, options)),
  );

command('mcp', 'serve the tools of Zeus to an MCP client on stdio').action(async () =>
  exitWith((await import('./commands/mcp.ts')).mcp()),
);

command('parse <description>', 'show how a description is understood').action(async (description) =>
  exitWith((await import('./commands/parse.ts')).parse(description)),
);

command('status [run]', 'show a run, or list the recent ones and what was spent').action(async (run, options) =>
  exitWith((await import('./commands/inspect.ts')).status(run, options)),
);

command('logs [run]', "print a run's events and output")
  .option('-f, --follow', 'keep printing while the run is at work')
  .action(async (run, options) => exitWith((await import('./commands/inspect.ts')).logs(run, options)));

command('download <run> <file>', 'save the report as a .md or .html file, or the project as a .zip').action(
  async (run, file, options) => exitWith((await import('./commands/download.ts')).download(run, file, options)),
);

command('answer <decision> <option>', 'answer a decision, by the key or number of an option')
  .option('--note <text>', 'a note for the agent')
  .action(async (decision, option, options) =>
    exitWith((await import('./commands/control.ts')).answerDecision(decision, option, options)),
  );

for (const [action, summary] of [
  ['pause', 'stop a run, keeping its work'],
  ['resume', 'go on with a paused run'],
  ['cancel', 'end a run for good'],
  ['apply', "bring a run's branch into its folder"],
] as const) {
  command(`${action} [run]`, summary).action(async (run, options) =>
    exitWith((await import('./commands/control.ts')).control(action, run, options)),
  );
}

for (const [action, summary] of [
  ['retry', 'retry a task now: one that waits, or one that did not land'],
  ['skip', 'skip a task, and those that depend on it'],
] as const) {
  command(`${action} <run> <task>`, summary).action(async (run, task, options) =>
    exitWith((await import('./commands/control.ts')).controlTask(action, run, task, options)),
  );
}

command('move <run> <folder>', "say where a run's project is now, after you have moved it").action(
  async (run, folder, options) => exitWith((await import('./commands/control.ts')).move(run, folder, options)),
);

command('delete <run>', 'delete a run that has ended, and what it alone owns')
  .option('-y, --yes', 'delete it; without this, only list what would go')
  .action(async (run, options) => exitWith((await import('./commands/delete.ts')).deleteRun(run, options)));

command('budget', 'show what was spent, or save the default budget and the daily cap; 0 removes a limit')
  .option('--usd <amount>', 'dollars for each new run', amount)
  .option('--tokens <amount>', 'tokens for each new run', amount)
  .option('--minutes <amount>', 'working time for each new run', amount)
  .option('--daily-usd <amount>', 'dollars a day, over all runs', amount)
  .option('--daily-tokens <amount>', 'tokens a day, over all runs', amount)
  .option('--time-zone <name>', 'in which a day begins, such as Asia/Seoul')
  .action(async (options) => exitWith((await import('./commands/budget.ts')).budget(options)));

command('inbox', 'list the open decisions of all runs').action(async (options) =>
  exitWith((await import('./commands/inspect.ts')).inbox(options)),
);

withWork(command('worker', 'start workers alone, on the database in ZEUS_DATABASE_URL'), 4, 20).action(
  async (options) => exitWith((await import('./commands/worker.ts')).worker(options)),
);

command('fleet', 'list the workers, the queue and the paused agents').action(async (options) =>
  exitWith((await import('./commands/fleet.ts')).fleet(options)),
);

command('token [action] [name]', 'list the named tokens, or create or revoke one').action(
  async (action, name, options) => exitWith((await import('./commands/token.ts')).token(action, name, options)),
);

command('backup <file>', 'save all that the database holds').action(async (file, options) =>
  exitWith((await import('./commands/backup.ts')).backup(file, options)),
);

command('restore <file>', 'fill an empty database, embedded or on a server, from a backup').action(
  async (file, options) => exitWith((await import('./commands/restore.ts')).restore(file, options)),
);

command('doctor', 'show what is installed, and how to get the rest')
  .option('--try <agent>', 'have an agent edit a file, run a command and give a verdict, at the cost of one small turn')
  .option('--model <name>', 'the model to try')
  .action(async (options) =>
    exitWith(
      options.try === undefined
        ? (await import('./commands/doctor.ts')).doctor(options)
        : (await import('./commands/try-agent.ts')).tryOut(options),
    ),
  );

// A reader such as `head` may close the pipe early.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  const usage = error instanceof CommanderError;
  if (usage) exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  else {
    exitCode = error instanceof Problem && error.status < 500 ? EXIT.usage : EXIT.failed;
    tell(`zeus: ${messageOf(error)}`);
  }
  if (exitCode !== EXIT.ok && process.argv.includes('--json')) {
    const code = error instanceof Problem ? error.code : usage ? 'usage' : 'internal';
    answer({ json: true }, { error: { code, detail: messageOf(error) } }, '');
  }
}
// Next keeps handles open once it has served a page.
process.stdout.write('', () => process.stderr.write('', () => process.exit(exitCode)));
