import { useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { RepositoryCheck } from '../checks/repository-check.tsx';
import { inAddress } from '../data/address.ts';
import { useRoute } from '../data/api.ts';
import { useKept } from '../data/use-kept.ts';
import { repositoryAt } from '../data/use-repositories.ts';
import { SCREENS } from '../kinds/index.ts';
import { RunList, type RunsJson } from '../runs/run-list.tsx';
import { RepositoryPage } from '../start/repository-page.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Empty, Panel } from '../ui/panel.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { STANDINGS, standingOf } from './standing.ts';

const [MOST_READ, EARLIER_SHOWN] = [50, 5];

function Runs({ runs }: Pick<RunsJson, 'runs'>) {
  const t = useTranslations('home');
  return STANDINGS.map((standing) => {
    const own = runs.filter((run) => standingOf(run, runs) === standing);
    return (
      own.length > 0 && (
        <Panel key={standing} title={t(standing)}>
          <RunList runs={standing === 'earlier' ? own.slice(0, EARLIER_SHOWN) : own} />
        </Panel>
      )
    );
  });
}

function Home({ repo }: { repo: string }) {
  const t = useTranslations();
  const where = repositoryAt(repo);
  const query = new URLSearchParams({ dir: repo, limit: String(MOST_READ) });
  // A repository that is known only by its URL has no folder yet, and so no runs.
  const { data, error } = useRoute<RunsJson>(['home', repo], `/runs?${query}`, {
    enabled: 'dir' in where,
    refetchInterval: 3000,
  });
  const runs = data?.runs ?? [];
  const isQuiet = runs.every((run) => standingOf(run, runs) === 'earlier');
  const tabs = SCREENS.flatMap(({ name, Form }) =>
    Form
      ? {
          name,
          label: t(`kind.${name}`),
          render: () => <Form repo={repo} />,
        }
      : [],
  );
  return (
    <div className="grid grid-cols-1 gap-x-8 gap-y-5 lg:grid-cols-2">
      <div className="grid grid-cols-1 content-start gap-5">
        <ErrorNotice error={error} />
        {isQuiet && <Empty>{t('home.quiet')}</Empty>}
        <Runs runs={runs} />
      </div>
      <div className="grid grid-cols-1 content-start gap-5">
        <Tabs label={t('kind.label')} tabs={tabs} />
        <RepositoryCheck where={where} />
      </div>
    </div>
  );
}

/** `?dir=` chooses the repository, as a link from a run does. */
export function HomePage() {
  const linked = inAddress('dir');
  const [, choose] = useKept<string>('repository');
  useEffect(() => {
    if (!linked) return;
    choose(linked);
    history.replaceState(null, '', location.pathname);
  }, [linked, choose]);
  return <RepositoryPage name="home" Form={Home} />;
}
