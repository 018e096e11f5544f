import { useTranslations } from 'use-intl';
import type { RunJson } from '../../../lib/kinds/types.ts';
import type { VerifyJson } from '../../../lib/kinds/verify/json.ts';
import { AgentChoice } from '../../start/agent-choice.tsx';
import { useStart } from '../../start/use-start.ts';
import { Button } from '../../ui/button.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice } from '../../ui/notice.tsx';

/** Both begin at the work as it is now. */
function Again({ dir, verify, canFix }: { dir: string; verify: VerifyJson; canFix: boolean }) {
  const t = useTranslations('verify');
  const { start, busy, error } = useStart<object>({ needsModel: true, needsAgent: false });
  const request = { kind: 'verify', dir, ...verify.asked };
  const fix = submitting((field) => void (busy || start({ ...request, fix: true, agent: field('agent') })));
  return (
    <>
      <form onSubmit={fix} className="flex flex-wrap items-center gap-2">
        <Button disabled={busy} onClick={() => start({ ...request, fresh: true })}>
          {t('again')}
        </Button>
        {canFix && <AgentChoice />}
        {canFix && (
          <Button type="submit" variant="primary" disabled={busy}>
            {t('fixIt')}
          </Button>
        )}
      </form>
      <ErrorNotice error={error} />
    </>
  );
}

/** What was compared, and what can be done about it. */
export function Comparison({ run: { dir, verify } }: { run: RunJson }) {
  const t = useTranslations('verify');
  if (!verify) return null;
  const { remarks, ref, onto, base, isFixed, isGiven } = verify;
  const canFix = isGiven && remarks.some(({ weight }) => weight !== 'note');
  return (
    <>
      <p className="wrap-anywhere text-quiet">
        {t('compared', { name: ref ?? t('onDisk'), onto, base: base.slice(0, 8) })}
      </p>
      {!isFixed && <Again dir={dir} verify={verify} canFix={canFix} />}
    </>
  );
}
