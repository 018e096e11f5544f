import { useTranslations } from 'use-intl';
import type { z } from 'zod';
import type { askRequestSchema } from '../../../lib/kinds/ask/request.ts';
import { useKept } from '../../data/use-kept.ts';
import { repositoryAt } from '../../data/use-repositories.ts';
import { AgentPicker } from '../../start/agent-picker.tsx';
import { useAttachments } from '../../start/attachments.tsx';
import { RequestBox } from '../../start/request-box.tsx';
import { useStart } from '../../start/use-start.ts';
import { StartButton } from '../../ui/button.tsx';
import { submitting } from '../../ui/form.ts';
import { ErrorNotice } from '../../ui/notice.tsx';

export function AskForm({ repo }: { repo: string }) {
  const t = useTranslations('ask');
  const [text, setText] = useKept<string>('request');
  const files = useAttachments('request');
  const { agent, picker, start, busy, error } = useStart<z.input<typeof askRequestSchema>>({ needsModel: true });
  const submit = submitting(() => {
    if (busy || files.isPending) return;
    start(
      { kind: 'ask', agent, ...repositoryAt(repo), description: text ?? '', attachments: files.paths },
      { onSuccess: () => [setText(null), files.keep(null)] },
    );
  });
  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-4">
      <RequestBox
        aria-label={t('title')}
        required
        rows={3}
        value={text ?? ''}
        placeholder={t('placeholder')}
        onChange={({ target }) => setText(target.value)}
        files={files}
      />
      <AgentPicker {...picker} repo={repo} />
      <ErrorNotice error={error ?? files.error} />
      <div className="flex justify-end">
        <StartButton disabled={busy || files.isPending}>{t('submit')}</StartButton>
      </div>
    </form>
  );
}
