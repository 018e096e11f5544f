import { resolve } from 'node:path';
import { Option } from 'commander';
import { spoken } from '../language.ts';
import { cliSays } from '../messages/index.ts';

/** Its value is the files' absolute paths. */
export const attachOption = () =>
  new Option('--attach <file>', spoken(cliSays.help.attach)).argParser((file, files: string[] = []) => [
    ...files,
    resolve(file),
  ]);
