import { useLocale, useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { PullJson, RepositoryJson } from '../../lib/shared/api/pulls.ts';
import { useRoute } from '../data/api.ts';
import { useRepositories } from '../data/use-repositories.ts';
import { ErrorNotice } from '../ui/notice.tsx';
import { Empty, Panel } from '../ui/panel.tsx';
import { PullStanding } from './pull-standing.tsx';
import { RepositoryForm } from './repository-form.tsx';
import { TokenCheck } from './token-check.tsx';

const LIST = 'divide-y rounded-lg border bg-card';
const SUMMARY = 'cursor-pointer px-3 py-2.5';

const needsPerson = ({ waitsFor }: PullJson) => Number(waitsFor === 'you' || waitsFor === 'login');

function PullRow({ pull }: { pull: PullJson }) {
  const t = useTranslations('pulls');
  return (
    <li className="grid grid-cols-1 gap-1 px-3 py-2.5">
      <div className="flex flex-wrap items-baseline gap-x-3">
        <a href={pull.url} target="_blank" rel="noreferrer" className="min-w-0 font-medium hover:underline">
          {`#${pull.number} ${withoutCodes(pull.title)}`}
        </a>
        <span title={pull.dir} className="text-quiet text-xs">
          {t('about', { name: pull.dir.split('/').at(-1) ?? '', rounds: pull.rounds })}
        </span>
      </div>
      <PullStanding pull={pull} />
    </li>
  );
}

function RepositoryRow({ repository }: { repository: RepositoryJson }) {
  const [t, language] = [useTranslations('pulls'), useLocale()];
  const { dir, watch, merge, problem } = repository;
  const facts = [
    watch ? t('watched', { label: watch.label }) : t('notWatched'),
    repository.verify && t('verifies'),
    merge && t('merges'),
  ];
  return (
    <li>
      <details>
        <summary className={SUMMARY}>
          {dir} <span className="ml-2 text-quiet text-xs">{facts.filter(Boolean).join(' · ')}</span>
          {problem && <span className="block text-warn">{withoutCodes(problem)}</span>}
        </summary>
        <RepositoryForm repository={repository} />
        <TokenCheck key={language} dir={dir} />
      </details>
    </li>
  );
}

export function PullsPage() {
  const t = useTranslations('pulls');
  const { data, error } = useRoute<{ pulls: PullJson[] }>(['pulls'], '/pulls', { refetchInterval: 3000 });
  const repositories = useRepositories().data?.repositories;
  const pulls = data?.pulls.toSorted((a, b) => needsPerson(b) - needsPerson(a));
  return (
    <div className="mx-auto grid max-w-4xl grid-cols-1 gap-6">
      <h1 className="font-semibold text-2xl tracking-tight">{t('title')}</h1>
      <ErrorNotice error={error} />
      {pulls?.length === 0 && <Empty>{t('none')}</Empty>}
      {pulls && pulls.length > 0 && (
        <ul aria-label={t('title')} className={LIST}>
          {pulls.map((pull) => (
            <PullRow key={pull.runs[0]} pull={pull} />
          ))}
        </ul>
      )}
      {pulls && repositories && (
        <Panel title={t('repositories')}>
          <p className="mb-2 text-quiet">{t('repositoriesLead')}</p>
          <ul className={LIST}>
            {repositories.map((repository) => (
              <RepositoryRow key={repository.dir} repository={repository} />
            ))}
            <li key={repositories.length}>
              <details>
                <summary className={`${SUMMARY} text-quiet`}>{t('another')}</summary>
                <RepositoryForm />
              </details>
            </li>
          </ul>
        </Panel>
      )}
    </div>
  );
}
