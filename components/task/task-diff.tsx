import { keepPreviousData } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import type { DiffJson } from '../../lib/shared/api/project.ts';
import type { TaskJson } from '../../lib/shared/api/run.ts';
import { useRoute } from '../data/api.ts';
import { type Props as DiffProps, DiffView } from '../diff/diff-view.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Empty } from '../ui/panel.tsx';

const REFRESH_MS = 5000;

export function TaskDiff({ path, task, commentOn }: { path: string; task: TaskJson } & Pick<DiffProps, 'commentOn'>) {
  const t = useTranslations('task');
  const { data, error } = useRoute<DiffJson>(['diff', path, task.status, task.stage, task.commit], `${path}/diff`, {
    placeholderData: keepPreviousData,
    refetchInterval: task.status === 'in_progress' && REFRESH_MS,
  });
  if (!data) return <ErrorNotice error={error} />;
  if (!data.diff && data.omitted.length === 0) return <Empty>{t('noDiff')}</Empty>;
  return (
    <>
      <DiffView diff={data.diff} commentOn={commentOn} />
      {data.omitted.length > 0 && (
        <p className="text-quiet text-xs">
          {t('omitted', { files: data.omitted.slice(0, 20).join(', '), count: data.omitted.length })}
        </p>
      )}
    </>
  );
}
