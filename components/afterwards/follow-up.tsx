import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useRef } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import type { RunJson } from '../../lib/kinds/types.ts';
import { api } from '../data/api.ts';
import { useKept } from '../data/use-kept.ts';
import { AgentChoice } from '../start/agent-choice.tsx';
import { Button, fieldClass } from '../ui/button.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';

export function useFollowUpText(run: string): [string, (text: string) => void] {
  const [kept, keep] = useKept<string>(`${run}:follow-up`);
  return [kept ?? '', keep];
}

interface Props {
  run: RunJson;
  /** Comments on lines, which go with it. */
  comments?: { count: number; text: string; clear(): void };
}

export function FollowUp({ run, comments }: Props) {
  const t = useTranslations('afterwards');
  const [text, onChange] = useFollowUpText(run.id);
  const description = [text.trim(), comments?.text].filter(Boolean).join('\n\n');
  const [, navigate] = useLocation();
  const start = useMutation({
    mutationFn: (more: { agent?: string; question: boolean }) =>
      api<RunJson>(`/runs/${run.id}/follow-up`, { body: { description, ...more } }),
    onSuccess: ({ id }) => [onChange(''), comments?.clear(), navigate(`/runs/${id}`)],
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
          placeholder={t(comments ? 'withComments' : run.finishedAt ? 'followUpHint' : 'queueHint')}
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
        <Button
          type="submit"
          variant={comments ? 'primary' : 'plain'}
          disabled={isBusy}
          onClick={() => Object.assign(isQuestion, { current: false })}
        >
          {comments ? t('sendComments', { count: comments.count }) : t('followUp')}
          <ArrowRight aria-hidden className="size-4" />
        </Button>
      </div>
      <ErrorNotice error={start.error} />
    </form>
  );
}
