import type { Messages } from 'use-intl';
import type { Language } from '../../lib/core/messages/message.ts';
import type { Intersection } from '../../lib/kinds/types.ts';
import { SCREENS } from '../kinds/index.ts';
import type * as registry from '../kinds/registry.ts';
import en from './en.json';
import ko from './ko.json';

type Tree = { [name: string]: string | Tree };

function merged(one: Tree, other: Tree): Tree {
  const pairs = Object.entries(other).map(([name, part]) => {
    const known = one[name];
    return [name, typeof part === 'object' && typeof known === 'object' ? merged(known, part) : part];
  });
  return { ...one, ...Object.fromEntries(pairs) };
}

/** Typed by the English catalogue, so a message that Korean lacks does not compile. A kind does the same with its own. */
const COMMON: Record<Language, typeof en> = { en, ko };

export const messagesIn = (language: Language) =>
  SCREENS.map(({ words }) => words[language] as Tree).reduce(merged, COMMON[language]) as Messages;

type KindWords = Intersection<(typeof registry)[keyof typeof registry]['words']['en']>;

declare module 'use-intl' {
  interface AppConfig {
    Locale: Language;
    Messages: typeof en & KindWords;
  }
}
