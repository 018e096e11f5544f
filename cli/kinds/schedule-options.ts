import type { Command } from 'commander';
import { spoken } from '../language.ts';
import { cliSays } from '../messages/index.ts';

/** For a kind of run that can be put on a schedule. */
export const scheduleOptions = (starting: Command) =>
  starting
    .option('--schedule <cron>', spoken(cliSays.help.schedule))
    .option('--time-zone <name>', spoken(cliSays.help.scheduleZone));
