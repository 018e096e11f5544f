import { useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { z } from 'zod';
import type { buildRequestSchema } from '../../../lib/kinds/build/request.ts';
import { MAX_DESCRIPTION_LENGTH } from '../../../lib/project/descriptions/limits.ts';
import { useKept } from '../../data/use-kept.ts';
import { AgentPicker } from '../../start/agent-picker.tsx';
import { Attachments, useAttachments } from '../../start/attachments.tsx';
import { KeptCheck, KeptForm, KeptInput } from '../../start/kept-fields.tsx';
import { RunOptions, readOptions } from '../../start/run-options.tsx';
import { useStart } from '../../start/use-start.ts';
import { StartButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { PageTitle } from '../../ui/panel.tsx';
import { correctionsOf, type Edits, standing } from './edits.ts';
import { ParseChips, parse } from './parse-chips.tsx';

const EXAMPLES = ['shop', 'blog', 'api'] as const;

export function StartForm() {
  const t = useTranslations('start');
  const [mistake, setMistake] = useState<string | null>(null);
  const [kept, setText] = useKept<string>('description');
  const [edits, setEdits] = useKept<Edits>('corrections');
  const text = kept ?? '';
  const box = useRef<HTMLTextAreaElement>(null);
  const { agent, picker, others, start, busy, error } = useStart<z.input<typeof buildRequestSchema>>({
    needsModel: false,
  });

  const files = useAttachments('description');

  // The box holds its own text, so that what is typed before the page comes to life is kept.
  useEffect(() => {
    const typed = box.current?.value;
    if ((typed ?? '') !== text) write(typed || text);
  });
  function write(next: string) {
    if (box.current && box.current.value !== next) box.current.value = next;
    if (!next.trim()) setEdits(null);
    setText(next);
  }

  const submit = submitting((field) => {
    const description = field('description') ?? '';
    const tooLong = description.length > MAX_DESCRIPTION_LENGTH ? t('tooLong', { max: MAX_DESCRIPTION_LENGTH }) : null;
    const problem = description ? tooLong : t('empty');
    setMistake(problem);
    if (problem || busy || files.isPending) return;
    const dir = field('dir');
    const request = {
      kind: 'build' as const,
      description,
      agent,
      dir,
      attachments: files.paths,
      ...readOptions(field),
    };
    const corrected = async () => ({
      ...request,
      corrections: edits ? correctionsOf(standing(edits, description, (await parse(description)).parse)) : undefined,
    });
    start(corrected(), { onSuccess: () => [write(''), files.keep(null)] });
  });

  return (
    <KeptForm scope="new-app" onSubmit={submit} className="mb-4 grid grid-cols-1 gap-4">
      <PageTitle lead={t('lead')}>
        <label htmlFor="description">{t('title')}</label>
      </PageTitle>
      <textarea
        ref={box}
        id="description"
        onChange={(event) => write(event.target.value)}
        name="description"
        rows={3}
        {...files.handlers}
        placeholder={t('placeholder')}
        className="w-full rounded-lg border bg-card p-3 text-base shadow-xs placeholder:text-quiet"
      />
      <Attachments {...files} />
      <div className="-mt-2 min-h-16">
        {text.trim() ? (
          <ParseChips description={text} edits={edits} onEdit={setEdits} />
        ) : (
          <div className="flex flex-wrap items-center gap-1.5 text-quiet text-xs">
            {t('examples')}
            {EXAMPLES.map((name) => (
              <button
                key={name}
                type="button"
                onClick={() => [write(t(`example.${name}`)), box.current?.focus()]}
                className="min-h-7 cursor-pointer rounded-full border bg-card px-2.5 text-left hover:border-accent hover:text-ink"
              >
                {t(`example.${name}`)}
              </button>
            ))}
          </div>
        )}
      </div>
      <AgentPicker {...picker} />
      {mistake ? <Notice title={mistake} /> : <ErrorNotice error={error ?? files.error} />}
      <div className="flex items-start gap-4">
        <RunOptions
          {...{ agent, others }}
          first={
            <Field label={t('folder')}>
              <KeptInput name="dir" />
              <span className="text-quiet text-xs">{t('folderHint')}</span>
            </Field>
          }
        >
          <KeptCheck name="ask">{t('ask')}</KeptCheck>
        </RunOptions>
        <StartButton disabled={busy || files.isPending}>{t('submit')}</StartButton>
      </div>
    </KeptForm>
  );
}
