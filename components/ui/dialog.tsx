import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button.tsx';

interface Props {
  title: string;
  /** Which keys choose. */
  hint: string;
  /** Called for a plain key that is pressed outside a text box. Returns whether the dialog is to take the focus. */
  onKey(event: KeyboardEvent): boolean;
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, hint, onKey, onClose, children }: Props) {
  const t = useTranslations('decision');
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const element = dialog.current;
    if (!element) return;
    element.showModal();
    // Not on an option: a dialog that opens by itself must not take a stray Enter for an answer.
    element.focus();
    // A control that goes away takes the focus with it, and the dialog would hear no more keys.
    const changes = new MutationObserver(() => document.activeElement === document.body && element.focus());
    changes.observe(element, { childList: true, subtree: true });
    return () => changes.disconnect();
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    const { target, ctrlKey, metaKey, altKey, repeat } = event;
    const isTyping = target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
    // Enter on a control is that control's.
    const isOwn = isTyping || (event.key === 'Enter' && target !== dialog.current);
    if (!(isOwn || ctrlKey || metaKey || altKey || repeat) && onKey(event)) dialog.current?.focus();
  }

  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      aria-labelledby={titleId}
      onClose={onClose}
      onKeyDown={onKeyDown}
      className="m-auto max-h-[94dvh] w-[min(44rem,94vw)] max-w-none rounded-xl border bg-card p-5 text-ink shadow-xl outline-none backdrop:bg-black/50"
    >
      <div className="grid grid-cols-1 gap-3">
        <h2 id={titleId} className="font-semibold text-lg">
          {title}
        </h2>
        {children}
        <div className="flex items-center justify-between gap-3 text-quiet">
          <span className="text-xs">{hint}</span>
          <Button variant="quiet" onClick={() => dialog.current?.close()}>
            {t('later')}
          </Button>
        </div>
      </div>
    </dialog>
  );
}

export function Choice({
  shortcut,
  disabled,
  isReadied,
  onChoose,
  children,
}: {
  shortcut: string;
  disabled: boolean;
  isReadied: boolean;
  onChoose(): void;
  children: ReactNode;
}) {
  const t = useTranslations('decision');
  return (
    <li>
      <button
        type="button"
        disabled={disabled}
        onClick={onChoose}
        data-readied={isReadied || undefined}
        className="flex w-full items-center gap-3 rounded-md border px-3 py-2 text-left enabled:cursor-pointer enabled:hover:border-accent disabled:text-quiet data-readied:border-accent data-readied:ring-1 data-readied:ring-accent"
      >
        <kbd className="rounded border bg-sunken px-1.5 text-xs">{shortcut}</kbd>
        {children}
        {isReadied && (
          <span role="status" className="ml-auto shrink-0 text-accent text-xs">
            {t('confirm')}
          </span>
        )}
      </button>
    </li>
  );
}
