import { useTranslations } from 'use-intl';
import type { RunJson } from '../../lib/kinds/types.ts';
import { Output } from '../ui/output.tsx';

type Row = Pick<RunJson['tests']['evidence'][number], 'strength' | 'tests' | 'proof' | 'isRefactoring'>;

const SPOTS = ['part', 'unrun', 'mutant'] as const;

const Tests = ({ label, names }: { label: string; names: string[] }) =>
  names.length > 0 && (
    <p className="text-xs">
      <span className="text-quiet">{label}: </span>
      <code className="wrap-anywhere">{names.join(', ')}</code>
    </p>
  );

/** The tests that show a claim, or that were meant to. */
export function ClaimTests({ row: { strength, tests, isRefactoring } }: { row: Row }) {
  const t = useTranslations('evidence.proof');
  const shownBy = isRefactoring ? 'guardedBy' : 'failedBefore';
  return <Tests label={t(strength === 'proved' ? shownBy : 'tests')} names={tests} />;
}

/** What the trials have shown of a task as a whole, below its claims. */
export function Remarks({ proof, isProved }: { proof: NonNullable<Row['proof']>; isProved: boolean }) {
  const t = useTranslations('evidence.proof');
  return (
    <div className="grid grid-cols-1 gap-1 text-xs">
      <Tests label={t('passedBefore')} names={proof.passedBefore} />
      {proof.untestable && <p className="text-quiet">{t('untestable', { reason: proof.untestable })}</p>}
      {SPOTS.map((type) => {
        const spots = proof.unnoticed.filter((spot) => spot.type === type);
        return (
          spots.length > 0 && (
            <details key={type} open={!isProved}>
              <summary className="cursor-pointer text-warn">
                {t(type)} ({spots.length})
              </summary>
              <Output
                text={spots
                  .map(({ file, line, text }) => `${file}:${line}${text.includes('\n') ? '\n' : '  '}${text}`)
                  .join('\n')}
              />
            </details>
          )
        );
      })}
      {proof.coarse.length > 0 && <p className="text-quiet">{t('coarse', { files: proof.coarse.join(', ') })}</p>}
      {proof.untried > 0 && <p className="text-quiet">{t('untried', { count: proof.untried })}</p>}
    </div>
  );
}
