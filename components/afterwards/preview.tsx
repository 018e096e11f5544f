import { useMutation, useQueryClient } from '@tanstack/react-query';
import { ExternalLink, LoaderCircle, Play, Square } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { ProjectJson } from '../../lib/shared/api/project.ts';
import { api } from '../data/api.ts';
import { useProject } from '../data/use-project.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';

/** A browser sends a host's cookies to all of its ports, so the app is opened under the other name of this machine. */
const apart = (url: string) => (location.hostname === 'localhost' ? url.replace('localhost', '127.0.0.1') : url);

export const Outside = ({
  href,
  variant = 'plain',
  children,
}: {
  href: string;
  variant?: 'plain' | 'primary';
  children: string;
}) => (
  <a href={href} target="_blank" rel="noreferrer" className={buttonClass(variant)}>
    <ExternalLink aria-hidden className="size-4" />
    {children}
  </a>
);

/** The items of a row that wraps. What went wrong takes a line of its own at the end. */
export function Preview({ run }: { run: RunJson }) {
  const [t, queries] = [useTranslations('afterwards'), useQueryClient()];
  const { project, queryKey } = useProject(run);
  const preview = useMutation({
    mutationFn: (action: 'start' | 'stop') => api<ProjectJson>(`/runs/${run.id}/preview/${action}`, {}),
    onSuccess: (next) => queries.setQueryData(queryKey, next),
  });
  const { status = 'stopped', url, login, output = '' } = project?.preview ?? {};
  const isUp = status === 'starting' || status === 'running';
  const Icon = status === 'starting' ? LoaderCircle : isUp ? Square : Play;
  return (
    <>
      <Button disabled={preview.isPending} onClick={() => preview.mutate(isUp ? 'stop' : 'start')}>
        <Icon aria-hidden className={`size-3.5 ${status === 'starting' ? 'motion-safe:animate-spin' : ''}`} />
        {t(status === 'starting' ? 'starting' : isUp ? 'stop' : 'preview')}
      </Button>
      {url && <Outside href={apart(url) + (login?.path ?? '')}>{t('open')}</Outside>}
      {login && login.fields.length > 0 && (
        <p className="flex flex-wrap items-center gap-x-3">
          <span className="text-quiet">{t('login')}</span>
          {login.fields.map(({ label, value }) => (
            <span key={label}>
              {label.replace(/^css=/i, '')} <code className="select-all rounded bg-sunken px-1 text-xs">{value}</code>
            </span>
          ))}
        </p>
      )}
      {!run.finishedAt && <span className="text-quiet text-xs">{t(isUp ? 'previewThen' : 'previewSoFar')}</span>}
      <div className="order-last grid min-w-0 basis-full grid-cols-1 gap-3 empty:hidden">
        {status === 'failed' && <Notice title={t('failed')}>{withoutCodes(output).slice(0, 3000)}</Notice>}
        <ErrorNotice error={preview.error} />
      </div>
    </>
  );
}
