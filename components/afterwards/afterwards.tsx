import { useMutation } from '@tanstack/react-query';
import { GitPullRequest, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { ProjectJson } from '../../lib/shared/api/project.ts';
import { api } from '../data/api.ts';
import { useProject } from '../data/use-project.ts';
import { useRunAction } from '../data/use-run.ts';
import { PullStanding } from '../pulls/pull-standing.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Output } from '../ui/output.tsx';
import { FollowUp } from './follow-up.tsx';
import { Outside, Preview } from './preview.tsx';

interface Props {
  run: RunJson;
  followUp: string;
  onFollowUp(text: string): void;
}

/** What can be done with a run that has ended. */
export function Afterwards({ run, followUp, onFollowUp }: Props) {
  const t = useTranslations('afterwards');
  const [router, push] = [useRouter(), useRunAction()];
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
    onSuccess: (isGone) => isGone && router.replace('/'),
  });
  const hasLanded = run.tasks.some(({ commit }) => commit);
  return (
    <section aria-label={t('title')} className="-mt-2 grid grid-cols-1 gap-3">
      {run.canFollowUp && <FollowUp run={run} text={followUp} onChange={onFollowUp} />}
      <div className="flex flex-wrap items-center gap-2">
        {run.canStart && project?.hasBranch !== false && <Preview run={run} />}
        {hasLanded && run.canPush && project?.hasBranch && project.pull?.status !== 'merged' && (
          <Button disabled={push.isPending} onClick={() => push.mutate({ path: `${path}/push` })}>
            <GitPullRequest aria-hidden className="size-4" />
            {t(project.gh && !run.pushed?.pullRequest ? 'pullRequest' : 'push')}
          </Button>
        )}
        {run.pushed?.pullRequest && <Outside href={run.pushed.pullRequest}>{t('seePullRequest')}</Outside>}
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
      <ErrorNotice error={push.error ?? remove.error} />
    </section>
  );
}
