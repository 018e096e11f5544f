import { useMutation, useQueryClient } from '@tanstack/react-query';
import { ExternalLink, LoaderCircle, Play, Square } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { ProjectJson } from '../../lib/shared/api/project.ts';
import { api } from '../data/api.ts';
import { useProject } from '../data/use-project.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';

/** A browser sends a host's cookies to all of its ports, so the app is opened under the other name of this machine. */
const apart = (url: string) => (location.hostname === '127.0.0.1' ? url.replace('127.0.0.1', 'localhost') : url);

export const Outside = ({ href, children }: { href: string; children: string }) => (
  <a href={href} target="_blank" rel="noreferrer" className={buttonClass('plain')}>
    <ExternalLink aria-hidden className="size-4 text-accent" />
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
  const { status = 'stopped', url, output = '' } = project?.preview ?? {};
  const isUp = status === 'starting' || status === 'running';
  const Icon = status === 'starting' ? LoaderCircle : isUp ? Square : Play;
  return (
    <>
      <Button disabled={preview.isPending} onClick={() => preview.mutate(isUp ? 'stop' : 'start')}>
        <Icon aria-hidden className={`size-3.5 ${status === 'starting' ? 'motion-safe:animate-spin' : ''}`} />
        {t(status === 'starting' ? 'starting' : isUp ? 'stop' : 'preview')}
      </Button>
      {url && <Outside href={apart(url)}>{t('open')}</Outside>}
      {!run.finishedAt && <span className="text-quiet text-xs">{t(isUp ? 'previewThen' : 'previewSoFar')}</span>}
      <div className="order-last grid min-w-0 basis-full grid-cols-1 gap-3 empty:hidden">
        {status === 'failed' && <Notice title={t('failed')}>{withoutCodes(output).slice(0, 3000)}</Notice>}
        <ErrorNotice error={preview.error} />
      </div>
    </>
  );
}
