import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useRef } from 'react';
import type { RunJson } from '../../lib/kinds/types.ts';
import { api } from '../data/api.ts';
import { AgentChoice } from '../start/agent-choice.tsx';
import { Button, fieldClass } from '../ui/button.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';

export function FollowUp({ run, text, onChange }: { run: RunJson; text: string; onChange(text: string): void }) {
  const t = useTranslations('afterwards');
  const router = useRouter();
  const start = useMutation({
    mutationFn: (more: { agent?: string; question: boolean }) =>
      api<RunJson>(`/runs/${run.id}/follow-up`, { body: { description: text, ...more } }),
    onSuccess: ({ id }) => [onChange(''), router.push(`/runs/${id}`)],
  });
  const isBusy = start.isPending || start.isSuccess;
  const isQuestion = useRef(false);
  const submit = submitting((field) => {
    if (!isBusy) start.mutate({ agent: field('agent'), question: isQuestion.current });
  });
  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-end justify-end gap-2">
        <textarea
          aria-label={t('followUp')}
          placeholder={t(run.finishedAt ? 'followUpHint' : 'queueHint')}
          rows={1}
          value={text}
          onChange={(event) => onChange(event.target.value)}
          className={`${fieldClass} field-sizing-content min-w-0 flex-1 basis-72 resize-none py-1.25!`}
        />
        {run.agent === 'starter' && <AgentChoice />}
        {run.finishedAt && (
          <Button
            type="submit"
            variant="quiet"
            disabled={isBusy}
            onClick={() => Object.assign(isQuestion, { current: true })}
          >
            {t('askOnly')}
          </Button>
        )}
        <Button type="submit" disabled={isBusy} onClick={() => Object.assign(isQuestion, { current: false })}>
          {t('followUp')}
          <ArrowRight aria-hidden className="size-4" />
        </Button>
      </div>
      <ErrorNotice error={start.error} />
    </form>
  );
}
