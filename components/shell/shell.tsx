'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { Inbox, Languages, Zap } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { NextIntlClientProvider, useLocale, useTranslations } from 'next-intl';
import { type ReactNode, useState } from 'react';
import { useInbox } from '../data/use-inbox.ts';
import { LOCALE_COOKIE, type Locale, MESSAGES } from '../i18n/messages.ts';
import { Button, buttonClass } from '../ui/button.tsx';

export function Shell({ locale, children }: { locale: Locale; children: ReactNode }) {
  // Zeus is usually on this machine, so the browser being offline is no reason not to ask it.
  const [queries] = useState(
    () =>
      new QueryClient({
        defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
      }),
  );
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return (
    <NextIntlClientProvider locale={locale} messages={MESSAGES[locale]} timeZone={timeZone}>
      <QueryClientProvider client={queries}>
        <Header />
        <main className="mx-auto max-w-7xl px-4 py-6 sm:px-6">{children}</main>
      </QueryClientProvider>
    </NextIntlClientProvider>
  );
}

function Header() {
  const t = useTranslations('shell');
  const other = useLocale() === 'ko' ? 'en' : 'ko';
  const router = useRouter();
  const open = useInbox().data?.decisions.length ?? 0;
  const switchLanguage = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a server on a LAN lacks.
    document.cookie = `${LOCALE_COOKIE}=${other}; path=/; max-age=31536000; samesite=lax`;
    router.refresh();
  };
  return (
    <header className="border-b bg-card">
      <div className="mx-auto flex h-12 max-w-7xl items-center sm:gap-3 px-4 sm:px-6">
        <Link href="/" className="flex shrink-0 items-center gap-2 font-semibold text-base">
          <Zap aria-hidden className="size-6 rounded-md bg-accent fill-on-accent p-1 text-on-accent" />
          Zeus
        </Link>
        <span className="hidden text-quiet md:inline">{t('tagline')}</span>
        <span className="grow" />
        <Link href="/inbox" className={buttonClass('quiet')}>
          <Inbox aria-hidden className="size-4" />
          {t('inbox')}
          {open > 0 && <span className="rounded-full bg-accent px-1.5 text-on-accent text-xs">{open}</span>}
        </Link>
        <Button variant="quiet" lang={other} onClick={switchLanguage}>
          <Languages aria-hidden className="size-4" />
          {t('otherLanguage')}
        </Button>
      </div>
    </header>
  );
}
