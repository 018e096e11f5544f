import { catalogue } from '../../../core/messages/catalogue.ts';
import { en } from './en.ts';
import { ko } from './ko.ts';

export const milestoneSays = catalogue('milestone', en, ko);
