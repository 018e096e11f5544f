import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { PullWait } from '../../lib/core/rules/state/pull.ts';
import type { PullJson } from '../../lib/shared/api/pulls.ts';
import { api } from '../data/api.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Status, type StatusName } from '../ui/status.tsx';

const LOOKS: Record<PullWait | 'merged', StatusName> = {
  zeus: 'running',
  you: 'waiting',
  login: 'waiting',
  ci: 'blocked',
  review: 'blocked',
  forge: 'blocked',
  draft: 'pending',
  merge: 'passed',
  merged: 'passed',
  stopped: 'paused',
  nothing: 'cancelled',
};

/** What a pull request waits for, and what can be done about it. `shown` is the run whose page this is. */
export function PullStanding({ pull, shown }: { pull: PullJson; shown?: string }) {
  const t = useTranslations('pulls');
  const queries = useQueryClient();
  const latest = pull.runs.at(-1);
  const act = useMutation({
    mutationFn: (action: 'stop' | 'resume') => api(`/runs/${latest}/pull/${action}`, {}),
    onSuccess: () => Promise.all(['pulls', 'project'].map((name) => queries.invalidateQueries({ queryKey: [name] }))),
  });
  const wait = pull.status === 'merged' ? 'merged' : pull.waitsFor;
  const action = (name: 'stop' | 'resume') => (
    <Button variant={name === 'stop' ? 'quiet' : 'plain'} disabled={act.isPending} onClick={() => act.mutate(name)}>
      {t(name)}
    </Button>
  );
  return (
    <div className="grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Status status={LOOKS[wait]} label={t(`wait.${wait}`)} />
        <span className="min-w-0 grow basis-48 text-quiet">{withoutCodes(pull.detail)}</span>
        {latest !== shown && (
          <Link href={`/runs/${latest}`} className={buttonClass('quiet')}>
            {t('latestRun')}
          </Link>
        )}
        {pull.status === 'open' && (pull.isHeld || wait === 'you') && action('resume')}
        {pull.status === 'open' && !pull.isHeld && action('stop')}
      </div>
      <ErrorNotice error={act.error} />
    </div>
  );
}
