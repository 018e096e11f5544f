import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { useRunAction } from '../data/use-run.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';

/** The button that brings a run's work into the folder, and what has come of that. */
export function useApply(run: RunJson, isNextStep: boolean) {
  const t = useTranslations('report');
  const [, navigate] = useLocation();
  const [apply, mend] = [useRunAction(), useRunAction()];
  const isBusy = apply.isPending || mend.isPending || mend.isSuccess;
  const said = withoutCodes(run.applied?.message ?? '');
  const startMending = () =>
    mend.mutate({ path: `/runs/${run.id}/mend`, body: {} }, { onSuccess: ({ id }) => navigate(`/runs/${id}`) });
  const button = (
    <Button
      variant={isNextStep ? 'primary' : 'plain'}
      disabled={isBusy}
      onClick={() => apply.mutate({ path: `/runs/${run.id}/apply` })}
    >
      {t('apply')}
    </Button>
  );
  const standing = apply.isPending ? (
    <p role="status" className="text-quiet">
      {t('applying')}
    </p>
  ) : run.canMend ? (
    <>
      <Notice title={said}>
        <Button disabled={isBusy} onClick={startMending}>
          {t('mend')}
        </Button>
      </Notice>
      <ErrorNotice error={mend.error ?? (apply.error?.message.startsWith(said) ? null : apply.error)} />
    </>
  ) : apply.error ? (
    <ErrorNotice error={apply.error} />
  ) : (
    said && (
      <p role="status" className={run.applied?.ok ? 'text-quiet' : 'text-warn'}>
        {said}
      </p>
    )
  );
  return { button, standing };
}
