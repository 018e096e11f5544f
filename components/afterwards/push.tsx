import { GitPullRequest } from 'lucide-react';
import { useTranslations } from 'use-intl';
import type { RunJson } from '../../lib/kinds/types.ts';
import { useProject } from '../data/use-project.ts';
import { useRunAction } from '../data/use-run.ts';
import { Button } from '../ui/button.tsx';
import { Outside } from './preview.tsx';

/** The buttons for a run's pull request. `leads` is whether that is the next step, as it is where a forge can be reached. */
export function usePush(run: RunJson) {
  const [t, push] = [useTranslations('afterwards'), useRunAction()];
  const { project } = useProject(run);
  const { pushed, review, applied } = run;
  const hasOwnWork = run.tasks.some(({ commit }) => commit);
  // Somebody else's branch gets a pull request with the verdict.
  const hasBranch = hasOwnWork ? project?.hasBranch : Boolean(review && run.shownBranch && project?.gh);
  const leadsNowhere = review && !project?.remote;
  const canPush = run.settled && !leadsNowhere && run.canPush && hasBranch && project?.pull?.status !== 'merged';
  const isSound = run.result !== 'FAILED' && !applied?.ok;
  const leads = Boolean(review && (pushed?.pullRequest || (canPush && project?.gh && isSound)));
  const buttons = (
    <>
      {canPush && (
        <Button
          variant={leads && !pushed?.pullRequest ? 'primary' : 'plain'}
          disabled={push.isPending}
          onClick={() => push.mutate({ path: `/runs/${run.id}/push` })}
        >
          <GitPullRequest aria-hidden className="size-4" />
          {t(project?.gh && !pushed?.pullRequest ? 'pullRequest' : 'push')}
        </Button>
      )}
      {pushed?.pullRequest && (
        <Outside href={pushed.pullRequest} variant={leads ? 'primary' : 'plain'}>
          {t('seePullRequest')}
        </Outside>
      )}
    </>
  );
  return { buttons, leads, error: push.error };
}
