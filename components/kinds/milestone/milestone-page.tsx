import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import type { PreviewJson } from '../../../lib/kinds/milestone/preview.ts';
import { RepositoryCheck } from '../../checks/repository-check.tsx';
import { api } from '../../data/api.ts';
import { repositoryAt } from '../../data/use-repositories.ts';
import { Button, fieldClass } from '../../ui/button.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { PageTitle } from '../../ui/panel.tsx';
import { Documents } from './documents.tsx';
import { PhaseForm } from './phase-form.tsx';
import { PhaseList } from './phase-list.tsx';
import { RecentRepositories } from './recent-repositories.tsx';

export interface Source {
  repo: string;
  file: string;
  phase?: string;
}

export function MilestonePage({ first }: { first: Source }) {
  const t = useTranslations('milestone');
  const [source, setSource] = useState(first);
  const { repo, file, phase } = source;
  const where = repositoryAt(repo);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['preview', repo, file, phase],
    queryFn: () => api<PreviewJson>('/milestones/preview', { body: { ...where, file: file || undefined, phase } }),
    enabled: repo !== '',
    // Another phase of the same plan replaces this one without the page going blank.
    placeholderData: (earlier, query) =>
      query?.queryKey[1] === repo && query.queryKey[2] === file ? earlier : undefined,
    gcTime: 0,
  });

  function open(next: Source) {
    history.replaceState(
      null,
      '',
      `?${new URLSearchParams({ repo: next.repo, ...(next.file && { file: next.file }) })}`,
    );
    if (next.repo === repo && next.file === file && phase === undefined) refetch();
    else setSource(next);
  }

  const submit = submitting((field) => open({ repo: field('repo') ?? '', file: field('file') ?? '' }));

  return (
    <>
      <form key={repo + file} onSubmit={submit} className="grid grid-cols-1 gap-4">
        <PageTitle lead={t('lead')}>{t('title')}</PageTitle>
        <div className="flex flex-wrap items-end gap-2">
          <label className="grid grow-[3] basis-64 gap-1">
            <span className="font-medium">{t('repo')}</span>
            <input name="repo" required defaultValue={repo} placeholder={t('repoHint')} className={fieldClass} />
          </label>
          <label className="grid grow basis-32 gap-1">
            <span className="font-medium">{t('file')}</span>
            <input name="file" defaultValue={file} placeholder="milestone.md" className={fieldClass} />
          </label>
          <Button type="submit" variant={data ? 'plain' : 'primary'} disabled={isFetching}>
            {t(isFetching && !data ? 'reading' : 'read')}
          </Button>
        </div>
      </form>
      <ErrorNotice error={error} />
      {!repo && <RecentRepositories onOpen={open} />}
      {repo && <RepositoryCheck key={repo} where={where} onSaved={() => refetch()} />}
      {data && !error && (
        <>
          {data.unfinished && (
            <Notice title={t('unfinished')}>
              <Link href={`/runs/${encodeURIComponent(data.unfinished)}`} className="text-accent underline">
                {t('openUnfinished')}
              </Link>
            </Notice>
          )}
          <div className="grid grid-cols-1 gap-6 sm:grid-cols-2">
            <PhaseList preview={data} onChoose={(id) => setSource({ ...source, phase: id })} />
            <Documents preview={data} />
          </div>
          <PhaseForm key={`${data.dir}:${data.file}`} preview={data} isClone={'url' in where} />
        </>
      )}
    </>
  );
}
