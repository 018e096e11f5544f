import { catalogue } from '../../../core/messages/catalogue.ts';
import { en } from './en.ts';
import { ko } from './ko.ts';

export const verifySays = catalogue('verify', en, ko);
