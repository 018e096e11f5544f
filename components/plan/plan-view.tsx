import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Pencil } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useState } from 'react';
import type { PlanJson } from '../../app/api/plans.ts';
import { withoutCodes } from '../../lib/terminal-codes.ts';
import { api } from '../data/api.ts';
import { useKept } from '../data/use-kept.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Empty } from '../ui/panel.tsx';
import { submitOnShortcut } from '../ui/shortcut.ts';
import { Markdown } from './markdown.tsx';

const REFRESH_MS = 5000;
const NAMES = { 'claude-plan.md': 'overview', 'claude-qa-scenarios.md': 'scenarios' } as const;

interface Edit {
  path: string;
  text: string | null;
  commit: string | null;
}

interface Props {
  run: string;
  /** Whether the run may still change its plan. */
  isLive?: boolean;
  onEditing?(isEditing: boolean): void;
}

/** A plan's files, rendered. While it awaits approval, each can be edited. */
export function PlanView({ run, isLive = false, onEditing }: Props) {
  const t = useTranslations('plan');
  const queries = useQueryClient();
  const path = `/runs/${run}/plan`;
  // Reading a plan takes a call of git for each file, so it is read only now and then.
  const refetchInterval = isLive && REFRESH_MS;
  const { data, error } = useQuery({ queryKey: ['plan', run], queryFn: () => api<PlanJson>(path), refetchInterval });
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  const [edit, setEdit] = useKept<Edit>(`${run}:plan`);
  const save = useMutation({
    mutationFn: (body: Edit) => api<PlanJson>(path, { body }),
    onSuccess: (plan) => [queries.setQueryData(['plan', run], plan), setEdit(null)],
  });
  const isEditing = edit !== null;
  useEffect(() => onEditing?.(isEditing), [isEditing, onEditing]);

  if (!data) return <ErrorNotice error={error} />;
  if (data.files.length === 0) return <Empty>{t('empty')}</Empty>;
  return (
    <div className="divide-y overflow-y-auto rounded-lg border bg-card in-[dialog]:max-h-[50dvh]">
      {data.files.map((file, index) => {
        const name = file.path.split('/').at(-1) ?? '';
        const title = Object.hasOwn(NAMES, name)
          ? t(NAMES[name as keyof typeof NAMES])
          : [name.replace(/\.md$/, ''), file.task && withoutCodes(file.task)].filter(Boolean).join(' · ');
        const isOpen = opened[file.path] ?? (index === 0 || edit?.path === file.path);
        return (
          <details
            key={file.path}
            open={isOpen}
            onToggle={({ currentTarget: { open } }) => setOpened((all) => ({ ...all, [file.path]: open }))}
          >
            <summary className="-outline-offset-2 cursor-pointer px-3 py-2 font-medium">{title}</summary>
            {edit?.path === file.path ? (
              <form
                className="grid grid-cols-1 gap-2 px-3 pb-3"
                onSubmit={(event) => [event.preventDefault(), save.mutate(edit)]}
              >
                <textarea
                  aria-label={title}
                  // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that had the focus.
                  autoFocus
                  rows={14}
                  value={edit.text ?? ''}
                  onChange={(event) => setEdit({ ...edit, text: event.target.value })}
                  onKeyDown={submitOnShortcut}
                  className={`${fieldClass} font-mono text-xs`}
                />
                <ErrorNotice error={save.error} />
                <div className="flex flex-wrap gap-2">
                  <Button type="submit" variant="primary" disabled={save.isPending}>
                    {t('save')}
                  </Button>
                  <Button variant="quiet" onClick={() => [setEdit(null), save.reset()]}>
                    {t('discard')}
                  </Button>
                  {!Object.hasOwn(NAMES, name) && (
                    <Button
                      variant="quiet"
                      disabled={save.isPending}
                      onClick={() => save.mutate({ ...edit, text: null })}
                    >
                      {t('remove')}
                    </Button>
                  )}
                </div>
              </form>
            ) : (
              isOpen && (
                <div className="flex items-start gap-3 px-3 pb-3">
                  <div className="min-w-0 grow">
                    <Markdown text={file.text} />
                  </div>
                  {data.editable && (
                    <Button
                      disabled={isEditing}
                      aria-label={t('editFile', { title })}
                      onClick={() => setEdit({ path: file.path, text: file.text, commit: data.commit })}
                    >
                      <Pencil aria-hidden className="size-3.5" />
                      <span className="max-sm:hidden">{t('edit')}</span>
                    </Button>
                  )}
                </div>
              )
            )}
          </details>
        );
      })}
    </div>
  );
}
