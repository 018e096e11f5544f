'use client';

import { ArrowRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type KeyboardEvent, type SubmitEvent, useState } from 'react';
import { MAX_DESCRIPTION_LENGTH } from '../../lib/rules/settings.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';
import { AgentPicker } from './agent-picker.tsx';
import { RunOptions, readOptions } from './run-options.tsx';
import { useStart } from './use-start.ts';

/** Ctrl-Enter or Cmd-Enter starts, unless the key only ends a Hangul syllable. */
function submitOnShortcut(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.metaKey || event.ctrlKey) && !event.nativeEvent.isComposing) {
    event.currentTarget.form?.requestSubmit();
  }
}

export function StartForm() {
  const t = useTranslations('start');
  const [mistake, setMistake] = useState<string | null>(null);
  const { agent, picker, others, start, busy, error } = useStart({ needsModel: false });

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const description = String(form.get('description')).trim();
    const tooLong = description.length > MAX_DESCRIPTION_LENGTH ? t('tooLong', { max: MAX_DESCRIPTION_LENGTH }) : null;
    const problem = description ? tooLong : t('empty');
    setMistake(problem);
    if (problem || busy) return;
    start({
      kind: 'build',
      description,
      agent,
      dir: String(form.get('dir')).trim() || undefined,
      ...readOptions(form),
    });
  }

  return (
    <form onSubmit={submit} className="mb-4 grid grid-cols-1 gap-4">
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
      <AgentPicker {...picker} />
      {mistake ? <Notice title={mistake} /> : <ErrorNotice error={error} />}
      <div className="flex items-start gap-4">
        <RunOptions others={others} kind="build" />
        <Button type="submit" variant="primary" disabled={busy}>
          {t('submit')}
          <ArrowRight aria-hidden className="size-4" />
        </Button>
      </div>
    </form>
  );
}
