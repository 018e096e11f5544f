import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { IntlProvider } from 'use-intl';
import { useLocation } from 'wouter';
import { ApiError } from '../data/api.ts';
import { useInbox } from '../data/use-inbox.ts';
import { messagesIn } from '../i18n/messages.ts';
import { useSendShortcut } from '../ui/shortcut.ts';
import { ConnectionLost } from './connection-lost.tsx';
import { Header } from './header.tsx';
import { useNotifications } from './notifications.ts';
import { useLanguage } from './preferences.ts';

export function Shell({ children }: { children: ReactNode }) {
  const [locale, otherLanguage] = useLanguage();
  // Zeus is usually on this machine, so the browser being offline is no reason not to ask it.
  const [queries] = useState(
    () =>
      new QueryClient({
        defaultOptions: {
          queries: {
            retry: false,
            networkMode: 'always',
            refetchInterval: ({ state }) =>
              state.error instanceof ApiError && state.error.code === 'unreachable' && 2000,
          },
          mutations: { networkMode: 'always' },
        },
      }),
  );
  const messages = useMemo(() => messagesIn(locale), [locale]);
  // The server puts its messages into words, so all is asked for again in another language.
  const asked = useRef(locale);
  useEffect(() => {
    if (asked.current !== locale) queries.invalidateQueries();
    asked.current = locale;
  }, [locale, queries]);
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return (
    <IntlProvider locale={locale} messages={messages} timeZone={timeZone}>
      <QueryClientProvider client={queries}>
        <Header onOtherLanguage={otherLanguage} />
        <Watch />
        <main id="main" className="mx-auto max-w-7xl px-4 py-6 sm:px-6">
          {children}
        </main>
      </QueryClientProvider>
    </IntlProvider>
  );
}

/** What every page does besides its own work. A run's page watches its own socket. */
function Watch() {
  const { error } = useInbox();
  const isRunPage = useLocation()[0].startsWith('/runs/');
  useNotifications();
  useSendShortcut();
  return error instanceof ApiError && error.code === 'unreachable' && !isRunPage && <ConnectionLost />;
}
