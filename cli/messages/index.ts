import { catalogue } from '../../lib/core/messages/catalogue.ts';
import { en } from './en.ts';
import { ko } from './ko.ts';

export const cliSays = catalogue('cli', en, ko);
