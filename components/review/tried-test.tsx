import { useTranslations } from 'use-intl';
import type { TriedTest } from '../../lib/core/rules/state/proof-details.ts';
import { shortNameOf } from '../../lib/core/rules/test-names.ts';
import { Output } from '../ui/output.tsx';
import { Status } from '../ui/status.tsx';

/** A test as it is written, and what it gave before and after. */
export function TestShown({
  test,
  isRefactored,
  isOpen,
}: {
  test: TriedTest;
  isRefactored?: boolean;
  isOpen?: boolean;
}) {
  const t = useTranslations('review.test');
  const { name, without, written } = test;
  return (
    <details open={isOpen} className="text-xs">
      <summary className="cursor-pointer py-1">
        <code className="font-medium">{shortNameOf(name)}</code>
        {written && <code className="ml-2 text-quiet">{`${written.file}:${written.line}`}</code>}
      </summary>
      <div className="grid grid-cols-1 gap-2 pb-2 lg:grid-cols-2">
        {written && <Output text={written.code} />}
        <div className="grid grid-cols-1 content-start gap-1">
          <Status status="passed" label={t('with')} />
          <Status status="failed" label={t(isRefactored ? 'withFault' : 'without')} />
          {without && <Output text={without} />}
        </div>
      </div>
    </details>
  );
}
