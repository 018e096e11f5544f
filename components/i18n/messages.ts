import en from './en.json';
import ko from './ko.json';

export const LOCALE_COOKIE = 'zeus_locale';

/** Typed by the English catalogue, so a message that Korean lacks does not compile. */
export const MESSAGES: Record<'en' | 'ko', typeof en> = { en, ko };
export type Locale = keyof typeof MESSAGES;

declare module 'next-intl' {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof en;
  }
}
