import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { useKept } from '../data/use-kept.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { submitting } from '../ui/form.ts';
import { ErrorNotice } from '../ui/notice.tsx';

interface Props {
  /** Under which what is typed is kept. */
  name: string;
  label: string;
  action: string;
  /** What is typed stays until this succeeds. */
  send(text: string): Promise<unknown>;
  /** Given for a form that was opened, and can be closed. */
  onClose?(): void;
}

export function NoteForm({ name, label, action, send, onClose }: Props) {
  const t = useTranslations('task');
  const [kept, setText] = useKept<string>(name);
  const text = kept ?? '';
  const [state, setState] = useState<Error | 'sending' | null>(null);
  const submit = submitting(async () => {
    if (!text.trim() || state === 'sending') return;
    setState('sending');
    await send(text.trim()).then(() => [setState(null), setText(''), onClose?.()], setState);
  });
  return (
    <form onSubmit={submit} className="grid shrink-0 grid-cols-1 gap-2 font-sans text-sm">
      <div className="flex flex-wrap items-end justify-end gap-2">
        <textarea
          aria-label={label}
          placeholder={label}
          // biome-ignore lint/a11y/noAutofocus: only where the user has just asked for the form.
          autoFocus={Boolean(onClose)}
          rows={2}
          value={text}
          onChange={(event) => setText(event.target.value)}
          className={`${fieldClass} min-w-0 flex-1 basis-52`}
        />
        {onClose && (
          <Button variant="quiet" onClick={() => [setText(null), onClose()]}>
            {t('cancel')}
          </Button>
        )}
        <Button type="submit" variant="primary" disabled={state === 'sending'}>
          {action}
        </Button>
      </div>
      <ErrorNotice error={state instanceof Error ? state : null} />
    </form>
  );
}
