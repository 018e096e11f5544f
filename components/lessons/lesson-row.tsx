import { Pencil, Pin, Trash2 } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { LessonChange, LessonJson } from '../../lib/shared/api/lessons.ts';
import { useKept } from '../data/use-kept.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { LessonForm } from './lesson-form.tsx';
import { useLessonAction } from './use-lessons.ts';

const PATHS_SHOWN = 3;

export function LessonRow({ lesson, isProposed }: { lesson: LessonJson; isProposed: boolean }) {
  const t = useTranslations('lessons');
  const { id, source, run, paths, times, pinned } = lesson;
  const [edit, setEdit] = useKept<{ text: string }>(`lesson:${id}`);
  const action = useLessonAction();
  const text = withoutCodes(lesson.text);
  const change = (body: LessonChange) =>
    action.mutate({ path: `/${id}`, body }, { onSuccess: () => body.text && setEdit(null) });
  return (
    <li className="grid grid-cols-1 gap-1 px-3 py-2">
      {edit ? (
        <LessonForm
          label={t('words')}
          submit={t('save')}
          text={edit.text}
          onChange={(next) => setEdit({ text: next })}
          onSubmit={() => change(edit)}
        >
          <Button variant="quiet" onClick={() => setEdit(null)}>
            {t('cancel')}
          </Button>
        </LessonForm>
      ) : (
        <div className="flex flex-wrap items-start justify-end gap-x-1">
          <p className="min-w-0 grow basis-64 break-words pt-1">{text}</p>
          <div className="flex gap-1">
            {isProposed && <Button onClick={() => change({ accepted: true })}>{t('accept')}</Button>}
            <Button
              variant="quiet"
              aria-label={t('pin')}
              title={t('pin')}
              aria-pressed={pinned}
              onClick={() => change({ pinned: !pinned })}
            >
              <Pin aria-hidden className={`size-4 ${pinned ? 'fill-accent text-accent' : ''}`} />
            </Button>
            <Button variant="quiet" aria-label={t('edit')} title={t('edit')} onClick={() => setEdit({ text })}>
              <Pencil aria-hidden className="size-4" />
            </Button>
            <Button
              variant="quiet"
              aria-label={t('delete')}
              title={t('delete')}
              onClick={() =>
                confirm(t('confirmDelete', { text })) && action.mutate({ path: `/${id}`, method: 'DELETE' })
              }
            >
              <Trash2 aria-hidden className="size-4" />
            </Button>
          </div>
        </div>
      )}
      <p className="flex flex-wrap gap-x-3 text-quiet text-xs">
        {run ? (
          <Link href={`/runs/${run}`} className="underline underline-offset-2">
            {t(`source.${source}`)}
          </Link>
        ) : (
          t(`source.${source}`)
        )}
        {times > 1 && <span>{t('times', { times })}</span>}
        <code className="min-w-0 break-all">{withoutCodes(paths.slice(0, PATHS_SHOWN).join(', '))}</code>
      </p>
      <ErrorNotice error={action.error} />
    </li>
  );
}
