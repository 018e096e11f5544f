export const LOCALE_COOKIE = 'zeus_locale';
