import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { ProjectJson } from '../../lib/shared/api/project.ts';
import { api } from '../data/api.ts';
import { useProject } from '../data/use-project.ts';
import { PullStanding } from '../pulls/pull-standing.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Output } from '../ui/output.tsx';
import { FollowUp } from './follow-up.tsx';
import { Preview } from './preview.tsx';

/** What can be done with a run that has ended. */
export function Afterwards({ run }: { run: RunJson }) {
  const t = useTranslations('afterwards');
  const [, navigate] = useLocation();
  const path = `/runs/${run.id}`;
  const { project } = useProject(run);
  const remove = useMutation({
    // What the question says is read afresh, and the server is held to it.
    async mutationFn() {
      const { ownsFolder, ownsBranch, leavesPull } = await api<ProjectJson>(`${path}/project`);
      const question = ownsFolder ? 'confirmFolder' : ownsBranch ? 'confirmBranch' : 'confirmRecord';
      const said = [t(question, { dir: run.dir, branch: run.branch }), leavesPull];
      if (!confirm(said.filter(Boolean).join('\n\n'))) return false;
      await api(ownsFolder ? path : `${path}?keep=${ownsBranch ? 'folder' : 'branch'}`, { method: 'DELETE' });
      return true;
    },
    onSuccess: (isGone) => isGone && navigate('/', { replace: true }),
  });
  return (
    <section aria-label={t('title')} className="-mt-2 grid grid-cols-1 gap-3">
      {run.canFollowUp && !run.review && <FollowUp run={run} />}
      <div className="flex flex-wrap items-center gap-2">
        {run.canStart && project?.hasBranch !== false && <Preview run={run} />}
        {run.pushed && !run.pushed.pullRequest && (
          <span role="status" className="text-quiet">
            {t('pushed')}
          </span>
        )}
        <span className="grow" />
        <Button variant="quiet" disabled={!project || remove.isPending || remove.data} onClick={() => remove.mutate()}>
          <Trash2 aria-hidden className="size-4" />
          {t('delete')}
        </Button>
      </div>
      {project?.pull && <PullStanding pull={project.pull} shown={run.id} />}
      {run.pushed?.text && <Output text={`${run.pushed.title}\n\n${run.pushed.text}`} />}
      <ErrorNotice error={remove.error} />
    </section>
  );
}
