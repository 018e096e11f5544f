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
import { useLocale, useTranslations } from 'use-intl';
import { Link, useLocation } from 'wouter';
import { useInbox } from '../data/use-inbox.ts';
import { useSchedules } from '../data/use-schedules.ts';
import { buttonClass } from '../ui/button.tsx';
import { useTheme } from './preferences.ts';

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

export function Header({ onOtherLanguage }: { onOtherLanguage(): void }) {
  const t = useTranslations('shell');
  const other = useLocale() === 'ko' ? 'en' : 'ko';
  const [pathname] = useLocation();
  const [theme, nextTheme] = useTheme();
  const open = (useInbox().data?.decisions.length ?? 0) + useSchedules().failing.length;
  const ThemeIcon = THEME_ICONS[theme];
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
        <button type="button" lang={other} onClick={onOtherLanguage} className={ITEM}>
          <Languages aria-hidden className="size-4" />
          <span className="max-sm:sr-only">{t('otherLanguage')}</span>
        </button>
      </div>
    </header>
  );
}
