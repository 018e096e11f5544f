'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { type KeyboardEvent, type SubmitEvent, useState } from 'react';
import type { AgentsJson } from '../../app/api/agents.ts';
import type { RunJson } from '../../lib/engine/run-json.ts';
import type { RunRequestInput } from '../../lib/engine/run-request.ts';
import { type AgentName, MAX_DESCRIPTION_LENGTH } from '../../lib/rules/settings.ts';
import { api } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';
import { AgentPicker } from './agent-picker.tsx';
import { RunOptions, readOptions } from './run-options.tsx';

/** Ctrl-Enter or Cmd-Enter starts, unless the key only ends a Hangul syllable. */
function submitOnShortcut(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey) && !event.nativeEvent.isComposing) {
    event.currentTarget.form?.requestSubmit();
  }
}

export function StartForm() {
  const t = useTranslations('start');
  const router = useRouter();
  const [picked, setPicked] = useState<AgentName>();
  const [mistake, setMistake] = useState<string | null>(null);
  const agents = useQuery({ queryKey: ['agents'], queryFn: () => api<AgentsJson>('/agents') });
  const start = useMutation({
    mutationFn: (body: RunRequestInput) => api<RunJson>('/runs', { body }),
    onSuccess: ({ id }) => router.push(`/runs/${id}`),
  });
  const agent = picked ?? agents.data?.default;
  const others =
    agents.data?.agents
      .filter(({ name, installed, usesModel }) => installed && usesModel && name !== agent)
      .map(({ name }) => name) ?? [];
  const busy = start.isPending || start.isSuccess || !agent;

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const description = String(form.get('description')).trim();
    const tooLong = description.length > MAX_DESCRIPTION_LENGTH ? t('tooLong', { max: MAX_DESCRIPTION_LENGTH }) : null;
    const problem = description ? tooLong : t('empty');
    setMistake(problem);
    if (problem || busy) return;
    start.mutate({ kind: 'build', description, agent, ...readOptions(form) });
  }

  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-4">
      <div>
        <h1 className="font-semibold text-2xl tracking-tight">
          <label htmlFor="description">{t('title')}</label>
        </h1>
        <p className="mt-1 text-quiet">{t('lead')}</p>
      </div>
      <textarea
        id="description"
        name="description"
        rows={3}
        placeholder={t('placeholder')}
        onKeyDown={submitOnShortcut}
        className="w-full rounded-lg border bg-card p-3 text-base shadow-xs placeholder:text-quiet"
      />
      <AgentPicker agents={agents.data?.agents ?? []} chosen={agent} onChoose={setPicked} />
      {mistake ? <Notice title={mistake} /> : <ErrorNotice error={start.error ?? agents.error} />}
      <div className="flex items-start gap-4">
        <RunOptions others={others} />
        <Button type="submit" variant="primary" disabled={busy}>
          {t('submit')}
          <ArrowRight aria-hidden className="size-4" />
        </Button>
      </div>
    </form>
  );
}
