'use client';

import { useTranslations } from 'next-intl';
import { type SubmitEvent, useState } from 'react';
import { useKept } from '../../data/use-kept.ts';
import { useRepositories } from '../../data/use-repositories.ts';
import { Button, fieldClass } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { ChangeForm } from './change-form.tsx';

/** The repository of the latest run is chosen already, so that the request is the first box. */
export function ChangePage() {
  const t = useTranslations('change');
  const { data, error } = useRepositories();
  const [chosen, setChosen] = useKept<string>('repository');
  const [isChoosing, setChoosing] = useState(false);
  const recent = data?.repositories.map(({ dir }) => dir) ?? [];
  const repo = chosen ?? recent[0];
  function choose(next: string) {
    setChosen(next);
    setChoosing(false);
  }
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    choose(String(new FormData(event.currentTarget).get('repo')).trim());
  }
  return (
    <div className="mb-4 grid grid-cols-1 gap-4">
      <div>
        <h1 className="font-semibold text-2xl tracking-tight">{t('title')}</h1>
        <p className="mt-1 text-quiet">{t('lead')}</p>
      </div>
      <ErrorNotice error={error} />
      {data && (isChoosing || !repo) && (
        <>
          <form onSubmit={submit} className="flex items-end gap-2">
            <Field label={t('repository')}>
              <input
                name="repo"
                required
                defaultValue={repo}
                placeholder={t('repositoryHint')}
                className={fieldClass}
              />
            </Field>
            <Button type="submit" variant="primary">
              {t('choose')}
            </Button>
          </form>
          {recent.length > 0 && (
            <ul aria-label={t('recent')} className="divide-y overflow-hidden rounded-lg border bg-card">
              {recent.map((dir) => (
                <li key={dir}>
                  <button
                    type="button"
                    onClick={() => choose(dir)}
                    className="-outline-offset-2 w-full cursor-pointer px-3 py-2.5 text-left hover:bg-sunken"
                  >
                    {dir}
                  </button>
                </li>
              ))}
            </ul>
          )}
        </>
      )}
      {data && repo && !isChoosing && (
        <>
          <p className="-mb-2 flex items-center gap-2">
            <code className="min-w-0 text-xs">{repo}</code>
            <Button variant="quiet" onClick={() => setChoosing(true)}>
              {t('another')}
            </Button>
          </p>
          <ChangeForm key={repo} repo={repo} />
        </>
      )}
    </div>
  );
}
