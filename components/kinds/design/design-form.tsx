import { useMutation } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { z } from 'zod';
import type { designRequestSchema } from '../../../lib/kinds/design/request.ts';
import { DEFAULT_MAX_ITERATIONS } from '../../../lib/kinds/design/state.ts';
import { MAX_IMAGE_BYTES } from '../../../lib/project/browser/compare/view.ts';
import { ApiError, api } from '../../data/api.ts';
import { AgentPicker } from '../../start/agent-picker.tsx';
import { KeptForm, KeptInput, KeptSelect } from '../../start/kept-fields.tsx';
import { RunOptions, readOptions } from '../../start/run-options.tsx';
import { useStart } from '../../start/use-start.ts';
import { buttonClass, StartButton } from '../../ui/button.tsx';
import { CountField, Field, TextField } from '../../ui/field.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice } from '../../ui/notice.tsx';
import { PageTitle } from '../../ui/panel.tsx';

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

  const submit = submitting((field) => {
    start({
      ...readOptions(field),
      kind: 'design',
      agent,
      dir: field('dir') ?? '',
      baseline: upload.data?.baseline ?? typed.trim(),
      route: field('route'),
      selector: field('selector'),
      scale: Number(field('scale')) || undefined,
      maxIterations: Number(field('maxIterations')),
    });
  });

  return (
    <KeptForm scope={`page:${repo}`} onSubmit={submit} className="grid grid-cols-1 gap-4">
      <PageTitle lead={t('lead')}>{t('title')}</PageTitle>
      <div className="flex items-end gap-2">
        <TextField
          label={t('baseline')}
          required
          value={typed}
          placeholder={t('baselineHint')}
          onChange={(event) => {
            upload.reset();
            setTyped(event.target.value);
          }}
        />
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
          <KeptInput name="dir" required defaultValue={repo} placeholder={t('projectHint')} />
        </Field>
        <Field label={t('route')}>
          <KeptInput name="route" defaultValue="/" />
        </Field>
      </div>
      <div className="grid grid-cols-1 gap-x-2 gap-y-4 sm:grid-cols-3">
        <Field label={t('selector')}>
          <KeptInput name="selector" placeholder="#login" />
        </Field>
        <Field label={t('scale')}>
          <KeptSelect name="scale">
            <option value="">{t('anyScale')}</option>
            {[1, 2, 3].map((scale) => (
              <option key={scale} value={scale}>{`${scale}×`}</option>
            ))}
          </KeptSelect>
        </Field>
        <CountField
          label={t('maxIterations')}
          name="maxIterations"
          min={1}
          max={100}
          defaultValue={DEFAULT_MAX_ITERATIONS}
        />
      </div>
      <AgentPicker {...picker} repo={repo} />
      <ErrorNotice error={upload.error ?? error} />
      <div className="flex items-start gap-4">
        <RunOptions others={others} offersJudge={false} />
        <StartButton disabled={busy || upload.isPending}>{t(agent ? 'submit' : 'chooseAgent')}</StartButton>
      </div>
    </KeptForm>
  );
}
