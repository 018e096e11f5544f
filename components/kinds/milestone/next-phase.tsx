import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { buttonClass } from '../../ui/button.tsx';

/** Where a finished run's ticks are, and what comes after it. */
export function NextPhase({ run, milestone }: { run: RunJson; milestone: NonNullable<RunJson['milestone']> }) {
  const t = useTranslations('milestone');
  const { file, next, rounds, conflicts } = milestone;
  if (!run.result || rounds.length === 0) return null;
  const hasLanded = run.tasks.some(({ commit }) => commit);
  const isTicked = conflicts.length === 0;
  const ticks = isTicked ? (run.applied?.ok ? 'ticked' : 'tickedOnBranch') : 'notTicked';
  return (
    <div className="flex flex-wrap items-center gap-3 border-t pt-3">
      <div className="grow basis-72">
        <p className="font-medium">
          {next ? t('next', { phase: t('phase', { number: next.id, title: next.title }) }) : isTicked && t('complete')}
        </p>
        {hasLanded && <p className="text-quiet">{t(ticks, { file, branch: run.branch })}</p>}
      </div>
      {next && (run.applied?.ok || !hasLanded) && (
        <Link href={`/milestone?${new URLSearchParams({ repo: run.dir, file })}`} className={buttonClass('plain')}>
          {t('openNext')}
        </Link>
      )}
    </div>
  );
}
