import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { z } from 'zod';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { changeRequestSchema } from '../../../lib/kinds/change/request.ts';
import type { IssuesJson } from '../../../lib/shared/api/pulls.ts';
import { ApiError, api } from '../../data/api.ts';
import { useKept } from '../../data/use-kept.ts';
import { repositoryAt } from '../../data/use-repositories.ts';
import { AgentPicker } from '../../start/agent-picker.tsx';
import { useAttachments } from '../../start/attachments.tsx';
import { KeptCheck, KeptForm, KeptInput, KeptSelect } from '../../start/kept-fields.tsx';
import { RequestBox } from '../../start/request-box.tsx';
import { RunOptions, readOptions } from '../../start/run-options.tsx';
import { useStart } from '../../start/use-start.ts';
import { StartButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';

export function ChangeForm({ repo }: { repo: string }) {
  const [t, common] = [useTranslations('change'), useTranslations('start')];
  const [text, setText] = useKept<string>('request');
  const [isEmpty, setEmpty] = useState(false);
  const files = useAttachments('request');
  const { agent, picker, others, start, busy, error } = useStart<z.input<typeof changeRequestSchema>>({
    needsModel: true,
  });
  const listed = useQuery({
    queryKey: ['issues', repo],
    queryFn: () => api<IssuesJson>('/repositories/issues', { body: repositoryAt(repo) }),
    retry: false,
  });
  const code = listed.error instanceof ApiError ? listed.error.code : '';
  // A repository needs no forge, so that is only remarked on.
  const isOfForge = /forge|no_remote/.test(code);

  const submit = submitting((field) => {
    const [description, issue, base, branch] = ['request', 'issue', 'base', 'branch'].map(field);
    setEmpty(!description && !issue);
    if (busy || files.isPending || (!description && !issue)) return;
    const flags = { pr: Boolean(field('pr')), draftPr: Boolean(field('draft')), plan: Boolean(field('plan')) };
    const own = {
      description,
      issue,
      base,
      branch,
      attachments: files.paths,
      uncommitted: Boolean(field('uncommitted')),
      ...flags,
    };
    start(
      { kind: 'change', agent, ...repositoryAt(repo), ...own, ...readOptions(field) },
      { onSuccess: () => [setText(null), files.keep(null)] },
    );
  });

  return (
    <KeptForm scope={`change:${repo}`} onSubmit={submit} className="grid grid-cols-1 gap-4">
      <RequestBox
        name="request"
        aria-label={t('title')}
        rows={4}
        value={text ?? ''}
        placeholder={t('placeholder')}
        onChange={({ target }) => setText(target.value)}
        files={files}
      />
      {listed.data && listed.data.issues.length > 0 && (
        <Field label={t('issue')}>
          <KeptSelect name="issue">
            <option value="">{t('noIssue')}</option>
            {listed.data.issues.map(({ number, title }) => (
              <option key={number} value={number}>{`#${number} ${withoutCodes(title)}`}</option>
            ))}
          </KeptSelect>
        </Field>
      )}
      <KeptCheck name="uncommitted">{t('uncommitted')}</KeptCheck>
      {code !== 'no_remote' && <KeptCheck name="pr">{t(code === 'no_forge' ? 'push' : 'pr')}</KeptCheck>}
      {isOfForge && code !== 'no_remote' && <p className="-mt-3 text-quiet text-xs">{listed.error?.message}</p>}
      <AgentPicker {...picker} repo={repo} />
      {isEmpty ? (
        <Notice title={t('empty')} />
      ) : (
        <ErrorNotice error={error ?? files.error ?? (isOfForge ? null : listed.error)} />
      )}
      <div className="flex items-start gap-4">
        <RunOptions
          {...{ agent, others, repo }}
          first={
            <div className="grid gap-2 sm:grid-cols-2">
              <Field label={t('base')}>
                <KeptInput name="base" placeholder="HEAD" />
              </Field>
              <Field label={t('branch')}>
                <KeptInput name="branch" placeholder={t('branchHint')} />
              </Field>
            </div>
          }
        >
          {listed.data && <KeptCheck name="draft">{t('draft')}</KeptCheck>}
          <KeptCheck name="plan">{t('plan')}</KeptCheck>
          <KeptCheck name="ask">{common('ask')}</KeptCheck>
        </RunOptions>
        <StartButton disabled={busy || files.isPending}>{t('submit')}</StartButton>
      </div>
    </KeptForm>
  );
}
