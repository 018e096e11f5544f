import {
  FolderGit2,
  GitPullRequest,
  Inbox,
  Languages,
  Lightbulb,
  List,
  Moon,
  Server,
  Settings,
  Sun,
  SunMoon,
  Wallet,
  Zap,
} from 'lucide-react';
import Link from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import { useLocale, useTranslations } from 'next-intl';
import { useState } from 'react';
import { useInbox } from '../data/use-inbox.ts';
import { useSchedules } from '../data/use-schedules.ts';
import { LOCALE_COOKIE } from '../i18n/locale.ts';
import { buttonClass } from '../ui/button.tsx';
import { THEME_COOKIE, THEMES, type Theme } from './theme.ts';

/** First where the work is, as it goes from a request to a merge. Then what is looked after now and then. */
const PAGES = {
  repository: FolderGit2,
  runs: List,
  inbox: Inbox,
  pulls: GitPullRequest,
  spend: Wallet,
  lessons: Lightbulb,
  fleet: Server,
  settings: Settings,
};
const DAILY = 4;
const THEME_ICONS = { system: SunMoon, light: Sun, dark: Moon };
const ITEM = `${buttonClass('quiet')} aria-[current]:text-ink max-md:px-2 max-[440px]:px-1!`;

function remember(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a server on a LAN lacks.
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

export function Header({ theme: saved }: { theme: Theme }) {
  const t = useTranslations('shell');
  const other = useLocale() === 'ko' ? 'en' : 'ko';
  const [router, pathname] = [useRouter(), usePathname()];
  const [theme, setTheme] = useState(saved);
  const open = (useInbox().data?.decisions.length ?? 0) + useSchedules().failing.length;
  const ThemeIcon = THEME_ICONS[theme];
  function nextTheme() {
    const next = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] ?? 'system';
    remember(THEME_COOKIE, next);
    document.documentElement.dataset.theme = next;
    setTheme(next);
  }
  return (
    <header className="border-b bg-card">
      <div className="mx-auto flex h-12 max-w-7xl items-center px-4 sm:px-6">
        <a href="#main" className="sr-only bg-card focus:not-sr-only focus:mr-3">
          {t('skip')}
        </a>
        <Link href="/" className="flex shrink-0 items-center gap-2 font-semibold text-base">
          <Zap aria-hidden className="size-6 rounded-md bg-accent fill-on-accent p-1 text-on-accent" />
          <span className="max-[440px]:sr-only">Zeus</span>
        </Link>
        <nav aria-label={t('pages')} className="flex grow sm:ml-4 max-sm:justify-end">
          {(Object.keys(PAGES) as (keyof typeof PAGES)[]).map((page, index) => {
            const Icon = PAGES[page];
            return (
              <Link
                key={page}
                href={`/${page}`}
                prefetch={false}
                aria-current={pathname === `/${page}` ? 'page' : undefined}
                className={index === DAILY ? `${ITEM} sm:ml-auto` : ITEM}
              >
                <Icon aria-hidden className="size-4" />
                <span className={index < DAILY ? 'max-md:sr-only' : 'max-xl:sr-only'}>{t(page)}</span>
                {page === 'inbox' && open > 0 && (
                  <span className="rounded-full bg-accent px-1.5 text-on-accent text-xs">{open}</span>
                )}
              </Link>
            );
          })}
        </nav>
        <button
          type="button"
          aria-label={t(`theme.${theme}`)}
          title={t(`theme.${theme}`)}
          onClick={nextTheme}
          className={ITEM}
        >
          <ThemeIcon aria-hidden className="size-4" />
        </button>
        <button
          type="button"
          lang={other}
          onClick={() => [remember(LOCALE_COOKIE, other), router.refresh()]}
          className={ITEM}
        >
          <Languages aria-hidden className="size-4" />
          <span className="max-sm:sr-only">{t('otherLanguage')}</span>
        </button>
      </div>
    </header>
  );
}
