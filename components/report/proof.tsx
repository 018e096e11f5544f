import { useTranslations } from 'next-intl';
import type { Proof as Facts } from '../../lib/core/rules/state/attempt.ts';
import { Output } from '../ui/output.tsx';

const Tests = ({ label, names }: { label: string; names: string[] }) =>
  names.length > 0 && (
    <p>
      <span className="text-quiet">{label}: </span>
      <code className="wrap-anywhere">{names.join(', ')}</code>
    </p>
  );

/** What a task's tests do without its change. */
export function Proof({ proof: { failedBefore, passedBefore, hunks, unnoticed } }: { proof: Facts }) {
  const t = useTranslations('evidence');
  return (
    <div className="mt-1 grid grid-cols-1 gap-0.5 text-xs">
      <Tests label={t('failedBefore')} names={failedBefore} />
      <Tests label={t('passedBefore')} names={passedBefore} />
      {unnoticed.length > 0 ? (
        <details>
          <summary className="cursor-pointer text-warn">{t('hunks', hunks)}</summary>
          <Output text={unnoticed.map(({ file, line, diff }) => `${file}:${line}\n${diff}`).join('\n\n')} />
        </details>
      ) : (
        hunks.total > 0 && <p className="text-quiet">{t('hunks', hunks)}</p>
      )}
    </div>
  );
}
