import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useKept } from '../data/use-kept.ts';
import { useRepositories } from '../data/use-repositories.ts';
import { Button, RowButton } from '../ui/button.tsx';
import { TextField } from '../ui/field.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';

/** The repository of the latest run is chosen already, so that what is to be done in it comes first. */
export function InRepository({ children }: { children(repo: string): ReactNode }) {
  const t = useTranslations('repository');
  const { data, error } = useRepositories();
  const [chosen, setChosen] = useKept<string>('repository');
  const [isChoosing, setChoosing] = useState(false);
  const recent = data?.repositories.map(({ dir }) => dir) ?? [];
  const repo = chosen ?? recent[0];
  function choose(next: string) {
    setChosen(next);
    setChoosing(false);
  }
  const submit = submitting((field) => choose(field('repo') ?? ''));
  return (
    <>
      <ErrorNotice error={error} />
      {data && (isChoosing || !repo) && (
        <>
          <form onSubmit={submit} className="flex items-end gap-2">
            <TextField label={t('label')} name="repo" required defaultValue={repo} placeholder={t('hint')} />
            <Button type="submit" variant="primary">
              {t('choose')}
            </Button>
          </form>
          {recent.length > 0 && (
            <ul aria-label={t('recent')} className="divide-y overflow-hidden rounded-lg border bg-card">
              {recent.map((dir) => (
                <RowButton key={dir} onClick={() => choose(dir)}>
                  {dir}
                </RowButton>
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
          {children(repo)}
        </>
      )}
    </>
  );
}
