import { useTranslations } from 'use-intl';
import type { z } from 'zod';
import type { verifyRequestSchema } from '../../../lib/kinds/verify/request.ts';
import { useKept } from '../../data/use-kept.ts';
import { repositoryAt } from '../../data/use-repositories.ts';
import { AgentPicker } from '../../start/agent-picker.tsx';
import { KeptCheck, KeptForm, KeptInput } from '../../start/kept-fields.tsx';
import { useStart } from '../../start/use-start.ts';
import { StartButton } from '../../ui/button.tsx';
import { Check } from '../../ui/check.tsx';
import { Field } from '../../ui/field.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice } from '../../ui/notice.tsx';

type VerifyRequest = z.input<typeof verifyRequestSchema>;

export function VerifyForm({ repo }: { repo: string }) {
  const t = useTranslations('verify');
  const [[review, setReview], [fix, setFix]] = [useKept<boolean>('field:review'), useKept<boolean>('field:fix')];
  const needsAgent = Boolean(review || fix);
  const { agent, picker, start, busy, error } = useStart<VerifyRequest>({ needsModel: true, needsAgent });
  const submit = submitting((field) => {
    if (busy) return;
    const [ref, base, description] = ['ref', 'base', 'request'].map(field);
    const flags = { refactoring: Boolean(field('refactoring')), pr: Boolean(field('pr')) };
    const work = needsAgent && { agent, description, review: Boolean(review), fix: Boolean(fix) };
    start({ kind: 'verify', ...repositoryAt(repo), ref, base, ...flags, ...work });
  });
  return (
    <KeptForm scope={`verify:${repo}`} onSubmit={submit} className="grid grid-cols-1 gap-4">
      <div className="grid gap-2 sm:grid-cols-[2fr_1fr]">
        <Field label={t('ref')}>
          <KeptInput name="ref" placeholder={t('refHint')} />
        </Field>
        <Field label={t('base')}>
          <KeptInput name="base" placeholder={t('baseHint')} />
        </Field>
      </div>
      <div className="grid gap-2">
        <KeptCheck name="refactoring">{t('refactoring')}</KeptCheck>
        <KeptCheck name="pr">{t('pr')}</KeptCheck>
        <Check checked={review ?? false} onChange={({ target }) => setReview(target.checked)}>
          {t('review')}
        </Check>
        <Check checked={fix ?? false} onChange={({ target }) => setFix(target.checked)}>
          {t('fix')}
        </Check>
      </div>
      {needsAgent && (
        <>
          <Field label={t('request')}>
            <KeptInput name="request" placeholder={t('requestHint')} />
          </Field>
          <AgentPicker {...picker} repo={repo} />
        </>
      )}
      <ErrorNotice error={error} />
      <div className="flex justify-end">
        <StartButton disabled={busy}>{t('submit')}</StartButton>
      </div>
    </KeptForm>
  );
}
