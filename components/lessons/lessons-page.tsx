import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { OfferedJson } from '../../lib/shared/api/lessons.ts';
import { useKept } from '../data/use-kept.ts';
import { repositoryAt } from '../data/use-repositories.ts';
import { InRepository } from '../start/in-repository.tsx';
import { Button, fieldClass } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Empty, PageTitle, Panel } from '../ui/panel.tsx';
import { LessonForm } from './lesson-form.tsx';
import { LessonRow } from './lesson-row.tsx';
import { useLessonAction, useLessons } from './use-lessons.ts';

const MOST_SHOWN = 100;
const SEARCHED_FROM = 10;

function Lessons({ repo }: { repo: string }) {
  const t = useTranslations('lessons');
  const { data, error } = useLessons(repo);
  const [text, setText] = useKept<string>('lesson');
  const [query, setQuery] = useState('');
  const [adding, offering] = [useLessonAction(), useLessonAction<OfferedJson>()];
  if (!data) return <ErrorNotice error={error} />;
  const count = data.lessons.length + data.proposed.length + data.retired.length;
  const place = repositoryAt(repo);
  return (
    <>
      <LessonForm
        label={t('own')}
        submit={t('add')}
        text={text ?? ''}
        onChange={setText}
        onSubmit={() => adding.mutate({ path: '', body: { ...place, text } }, { onSuccess: () => setText(null) })}
      />
      <ErrorNotice error={adding.error} />
      {count === 0 && <Empty>{t('none')}</Empty>}
      {(count >= SEARCHED_FROM || query) && (
        <input
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          className={fieldClass}
        />
      )}
      {(['proposed', 'lessons', 'retired'] as const).map((group) => {
        const found = data[group].filter((one) =>
          [one.text, ...one.paths].join(' ').toLowerCase().includes(query.trim().toLowerCase()),
        );
        const offer = group === 'lessons' && (
          <Button disabled={offering.isPending} onClick={() => offering.mutate({ path: '/propose', body: place })}>
            {t('propose')}
          </Button>
        );
        return (
          found.length > 0 && (
            <Panel key={group} title={t(`group.${group}`)} aside={offer}>
              <p role={offer ? 'status' : undefined} className="mb-2 text-quiet">
                {offer && offering.data
                  ? t('offered', { ...offering.data, added: offering.data.added.length })
                  : t(`lead.${group}`)}
              </p>
              {offer && <ErrorNotice error={offering.error} />}
              <ul className="divide-y rounded-lg border bg-card">
                {found.slice(0, MOST_SHOWN).map((lesson) => (
                  <LessonRow key={lesson.id} lesson={lesson} isProposed={group === 'proposed'} />
                ))}
              </ul>
              {found.length > MOST_SHOWN && (
                <p className="mt-2 text-quiet">{t('more', { count: found.length - MOST_SHOWN })}</p>
              )}
            </Panel>
          )
        );
      })}
    </>
  );
}

export function LessonsPage() {
  const t = useTranslations('lessons');
  return (
    <div className="mx-auto grid max-w-4xl grid-cols-1 gap-4">
      <PageTitle lead={t('about')}>{t('title')}</PageTitle>
      <InRepository>{(repo) => <Lessons key={repo} repo={repo} />}</InRepository>
    </div>
  );
}
