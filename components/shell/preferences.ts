// The language and the theme are kept in cookies, which hold on every port that a Zeus may have.

import { parse, serialize } from 'hono/utils/cookie';
import { useLayoutEffect, useState } from 'react';
import type { Language } from '../../lib/core/messages/message.ts';

const THEMES = ['system', 'light', 'dark'] as const;
const YEAR = 365 * 24 * 60 * 60;

/** Returns the choice and a function that moves on to the next. The choice is shown in an attribute of `<html>`. */
function usePreference<T extends string>(cookie: string, attribute: string, options: readonly T[], usual: T) {
  const [chosen, setChosen] = useState(() => options.find((one) => one === parse(document.cookie)[cookie]) ?? usual);
  useLayoutEffect(() => document.documentElement.setAttribute(attribute, chosen), [attribute, chosen]);
  function chooseNext() {
    const next = options[(options.indexOf(chosen) + 1) % options.length] ?? usual;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a server on a LAN lacks.
    document.cookie = serialize(cookie, next, { path: '/', maxAge: YEAR, sameSite: 'Lax' });
    setChosen(next);
  }
  return [chosen, chooseNext] as const;
}

export const useTheme = () => usePreference('zeus_theme', 'data-theme', THEMES, 'system');

export const useLanguage = () =>
  usePreference<Language>('zeus_locale', 'lang', ['en', 'ko'], navigator.language.startsWith('ko') ? 'ko' : 'en');
