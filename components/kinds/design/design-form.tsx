'use client';

import { useMutation } from '@tanstack/react-query';
import { ArrowRight, Upload } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { type SubmitEvent, useState } from 'react';
import type { z } from 'zod';
import type { designRequestSchema } from '../../../lib/kinds/design/request.ts';
import { DEFAULT_MAX_ITERATIONS } from '../../../lib/kinds/design/state.ts';
import { MAX_IMAGE_BYTES } from '../../../lib/project/browser/compare/view.ts';
import { ApiError, api } from '../../data/api.ts';
import { AgentPicker } from '../../start/agent-picker.tsx';
import { RunOptions, readOptions } from '../../start/run-options.tsx';
import { useStart } from '../../start/use-start.ts';
import { Button, buttonClass, fieldClass } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';

function send(file: File) {
  if (file.size > MAX_IMAGE_BYTES) throw new ApiError('image_too_large', file.name);
  return api<{ baseline: string }>(`/baselines?name=${encodeURIComponent(file.name.slice(-100))}`, { body: file });
}

export function DesignForm({ repo }: { repo: string }) {
  const t = useTranslations('design');
  const { agent, picker, others, start, busy, error } = useStart<z.input<typeof designRequestSchema>>({
    needsModel: true,
  });
  const [typed, setTyped] = useState('');
  const upload = useMutation({
    mutationFn: async (file: File) => send(file),
    onSuccess: (_, { name }) => setTyped(name),
  });

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const text = (name: string) => String(form.get(name)).trim();
    start({
      ...readOptions(form),
      kind: 'design',
      agent,
      dir: text('dir'),
      baseline: upload.data?.baseline ?? typed.trim(),
      route: text('route'),
      selector: text('selector') || undefined,
      scale: Number(text('scale')) || undefined,
      maxIterations: Number(text('maxIterations')),
    });
  }

  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-4">
      <div>
        <h1 className="font-semibold text-2xl tracking-tight">{t('title')}</h1>
        <p className="mt-1 text-quiet">{t('lead')}</p>
      </div>
      <div className="flex items-end gap-2">
        <Field label={t('baseline')}>
          <input
            required
            value={typed}
            placeholder={t('baselineHint')}
            className={fieldClass}
            onChange={(event) => {
              upload.reset();
              setTyped(event.target.value);
            }}
          />
        </Field>
        <label className={`${buttonClass('plain')} has-focus-visible:outline-2 has-focus-visible:outline-accent`}>
          <Upload aria-hidden className="size-4" />
          {t('upload')}
          <input
            type="file"
            accept="image/png,image/jpeg,image/webp,text/html"
            className="sr-only"
            onChange={({ target }) => target.files?.[0] && upload.mutate(target.files[0])}
          />
        </label>
      </div>
      <div className="grid grid-cols-1 gap-x-2 gap-y-4 sm:grid-cols-[2fr_1fr]">
        <Field label={t('project')}>
          <input name="dir" required defaultValue={repo} placeholder={t('projectHint')} className={fieldClass} />
        </Field>
        <Field label={t('route')}>
          <input name="route" defaultValue="/" className={fieldClass} />
        </Field>
      </div>
      <div className="grid grid-cols-1 gap-x-2 gap-y-4 sm:grid-cols-3">
        <Field label={t('selector')}>
          <input name="selector" placeholder="#login" className={fieldClass} />
        </Field>
        <Field label={t('scale')}>
          <select name="scale" className={fieldClass}>
            <option value="">{t('anyScale')}</option>
            {[1, 2, 3].map((scale) => (
              <option key={scale} value={scale}>{`${scale}×`}</option>
            ))}
          </select>
        </Field>
        <Field label={t('maxIterations')}>
          <input
            name="maxIterations"
            type="number"
            required
            min={1}
            max={100}
            defaultValue={DEFAULT_MAX_ITERATIONS}
            className={fieldClass}
          />
        </Field>
      </div>
      <AgentPicker {...picker} repo={repo} />
      <ErrorNotice error={upload.error ?? error} />
      <div className="flex items-start gap-4">
        <RunOptions others={others} offersJudge={false} />
        <Button type="submit" variant="primary" disabled={busy || upload.isPending}>
          {t(agent ? 'submit' : 'chooseAgent')}
          <ArrowRight aria-hidden className="size-4" />
        </Button>
      </div>
    </form>
  );
}
