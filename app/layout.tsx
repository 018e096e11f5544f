import './globals.css';
import { cookies, headers } from 'next/headers';
import type { ReactNode } from 'react';
import { LOCALE_COOKIE } from '../components/i18n/locale.ts';
import { Shell } from '../components/shell/shell.tsx';
import { THEME_COOKIE, THEMES } from '../components/shell/theme.ts';

export const metadata = { title: 'Zeus' };

export default async function Layout({ children }: { children: ReactNode }) {
  const preferred = (await cookies()).get(LOCALE_COOKIE)?.value ?? (await headers()).get('accept-language') ?? '';
  const locale = preferred.startsWith('ko') ? 'ko' : 'en';
  const chosen = (await cookies()).get(THEME_COOKIE)?.value;
  const theme = THEMES.find((name) => name === chosen) ?? 'system';
  return (
    <html lang={locale} data-theme={theme}>
      <body className="bg-page font-sans text-ink text-sm antialiased">
        <Shell locale={locale} theme={theme}>
          {children}
        </Shell>
      </body>
    </html>
  );
}
