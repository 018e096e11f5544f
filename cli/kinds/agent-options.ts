import type { Command } from 'commander';
import { spoken } from '../language.ts';
import { cliSays } from '../messages/index.ts';
import { addLimit, amount } from '../option-values.ts';

/** What every command that starts a run takes, also one that has no use for plans and contests. */
export const agentOptions = (starting: Command) =>
  starting
    .option('--agent <name>', spoken(cliSays.help.agent))
    .option('--model <name>', spoken(cliSays.help.model))
    .option('--budget-usd <amount>', spoken(cliSays.help.budgetUsd), amount)
    .option('--limit <name=number>', spoken(cliSays.help.limit), addLimit)
    .option('--remote <url>', spoken(cliSays.help.remote))
    .option('--language <en|ko>', spoken(cliSays.help.language));
