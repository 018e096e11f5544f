import { Pencil, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { PlanJson } from '../../lib/shared/api/plan.ts';
import { useRoute } from '../data/api.ts';
import { useKept } from '../data/use-kept.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Output } from '../ui/output.tsx';
import { Empty } from '../ui/panel.tsx';
import { Markdown } from './markdown.tsx';
import { type Edit, PlanEditor } from './plan-editor.tsx';

const REFRESH_MS = 5000;
const NAMES = {
  'claude-brief.md': 'brief',
  'claude-plan.md': 'overview',
  'claude-qa-scenarios.md': 'scenarios',
} as const;

interface Props {
  run: string;
  /** Whether the run may still change its plan. */
  isLive?: boolean;
  onEditing?(isEditing: boolean): void;
}

/** A plan's files, rendered. While it awaits approval, each can be edited. */
export function PlanView({ run, isLive = false, onEditing }: Props) {
  const t = useTranslations('plan');

  const path = `/runs/${run}/plan`;
  // Reading a plan takes a call of git for each file, so it is read only now and then.
  const refetchInterval = isLive && REFRESH_MS;
  const { data, error } = useRoute<PlanJson>(['plan', run], path, { refetchInterval });
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  const [edit, setEdit] = useKept<Edit>(`${run}:plan`);

  const isLeftOver =
    edit !== null && data !== undefined && !(data.editable && data.files.some((file) => file.path === edit.path));
  const isEditing = edit !== null && !isLeftOver;
  useEffect(() => onEditing?.(isEditing), [isEditing, onEditing]);

  if (!data) return <ErrorNotice error={error} />;
  if (data.files.length === 0) return <Empty>{t('empty')}</Empty>;
  return (
    <div className="divide-y overflow-y-auto rounded-lg border bg-card in-[dialog]:max-h-[50dvh]">
      {isLeftOver && (
        <div className="grid grid-cols-1 justify-items-start gap-2 p-3 *:max-w-full">
          <p className="text-warn">{t('leftOver', { file: edit.path.split('/').at(-1) ?? '' })}</p>
          {edit.text && <Output text={edit.text} />}
          <Button onClick={() => setEdit(null)}>{t('discard')}</Button>
        </div>
      )}
      {data.files.map((file, index) => {
        const name = file.path.split('/').at(-1) ?? '';
        const title = Object.hasOwn(NAMES, name)
          ? t(NAMES[name as keyof typeof NAMES])
          : [name.replace(/\.md$/, ''), file.task && withoutCodes(file.task)].filter(Boolean).join(' · ');
        const begin = (change: Pick<Edit, 'text' | 'scenarios'>) =>
          setEdit({ ...change, path: file.path, commit: data.commit });
        const isOpen = opened[file.path] ?? (index === 0 || edit?.path === file.path);
        return (
          <details
            key={file.path}
            open={isOpen}
            onToggle={({ currentTarget: { open } }) => setOpened((all) => ({ ...all, [file.path]: open }))}
          >
            <summary className="-outline-offset-2 cursor-pointer px-3 py-2 font-medium">{title}</summary>
            {isEditing && edit.path === file.path ? (
              <PlanEditor run={run} title={title} plan={data} edit={edit} onChange={setEdit} />
            ) : (
              isOpen && (
                <div className="flex items-start gap-3 px-3 pb-3">
                  <div className="min-w-0 grow">
                    <Markdown text={file.text} />
                  </div>
                  {data.editable && data.takesText && (
                    <Button
                      disabled={edit !== null}
                      aria-label={t('editFile', { title })}
                      onClick={() => begin({ text: file.text })}
                    >
                      <Pencil aria-hidden className="size-3.5" />
                      <span className="max-sm:hidden">{t('edit')}</span>
                    </Button>
                  )}
                  {data.editable && !Object.hasOwn(NAMES, name) && (
                    <Button
                      disabled={edit !== null}
                      aria-label={t('removeFile', { title })}
                      onClick={() => begin({ text: null, scenarios: file.scenarios })}
                    >
                      <Trash2 aria-hidden className="size-3.5" />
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
